#pragma once

#include <string_view>
#include <vector>

#include "worker/syntax/project.h"

namespace toolsweep {

/// The source files of the package around `path` whose bytes hold `word`, tests aside. Each package
/// is searched once for each word.
const std::vector<std::string_view>& FilesMentioning(Project& project, std::string_view path,
                                                     std::string_view word);

/// False if the files under `folder` spell this attribute, such as `id="form"`, more than once.
bool IsWrittenOnce(Project& project, std::string_view folder, std::string_view code);

extern const FileQuestion kMentionsInSource;
extern const FileQuestion kWritesAttribute;

}  // namespace toolsweep
