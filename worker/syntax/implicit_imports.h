// Names that a build tool imports into every file of a package. languages/vue/auto_imports.cc
// defines them, since Nuxt and its bundler plugins are the tools that do so.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace toolsweep {

class Project;

struct ImplicitImport {
  /// A file of the repository, or else a package.
  std::string_view file;
  std::string_view package;
  std::string_view exported;
};

/// What `name` means in the file at `path`, which does not declare it. `name` has to outlive it.
std::optional<ImplicitImport> FindImplicitImport(Project& project, std::string_view path,
                                                 std::string_view name);

/// The components that the file may use without an import, by its bytes alone.
std::vector<std::string_view> ImplicitlyUsedFiles(Project& project, std::string_view path);

}  // namespace toolsweep
