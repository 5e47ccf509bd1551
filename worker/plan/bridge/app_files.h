#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/project.h"

namespace toolsweep {

/// What the file imports, also lazily, and the scripts that a page links.
std::vector<const SourceFile*> FilesLoadedBy(Project& project, const SourceFile& file);

/// The scripts and templates that may put something on the app's pages: its own, and those of each
/// package of the repository that it uses. Tests and what lies within `foreign` are left out.
std::set<std::string_view> FilesOfApp(Project& project, std::string_view root,
                                      const std::vector<std::string>& foreign);

}  // namespace toolsweep
