#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/packages.h"

namespace toolsweep {

/// What suggests that the app in `root`, made of `sources`, has sessions or roles: libraries
/// first, then a few of its files. A lead for the person who writes the logins.
std::vector<std::string> FindAuthSigns(Packages& packages, std::string_view root,
                                       std::span<const std::string_view> sources);

}  // namespace toolsweep
