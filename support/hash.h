#pragma once

#include <string>
#include <string_view>

namespace toolsweep {

/// 16 hex digits of XXH3: the same on every machine, and no defence against forgery.
std::string HashHex(std::string_view bytes);

}  // namespace toolsweep
