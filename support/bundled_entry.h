#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/packages.h"

namespace toolsweep {

/// The module that a bundler adds to the page without the page naming it.
std::optional<std::string> FindBundledEntry(const FileIndex& files, Packages& packages,
                                            std::string_view page);

}  // namespace toolsweep
