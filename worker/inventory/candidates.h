#pragma once

#include <string_view>

namespace toolsweep {

/// A byte search that tells whether a file is worth parsing for actions. It may say yes in vain,
/// but never no to a file in which the inventory would find one.
bool MayBindAction(std::string_view path, std::string_view bytes);

}  // namespace toolsweep
