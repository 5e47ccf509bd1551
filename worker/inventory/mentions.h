#pragma once

#include <string_view>
#include <vector>

#include "worker/syntax/project.h"

namespace toolsweep {

/// The source files of the package around `path` whose bytes hold `word`, tests aside. Each package
/// is searched once for each word.
const std::vector<std::string_view>& FilesMentioning(Project& project, std::string_view path,
                                                     std::string_view word);

}  // namespace toolsweep
