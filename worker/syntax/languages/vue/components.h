#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/project.h"

namespace toolsweep {

/// The folders whose files a package's app takes without an import: its own, and the Nuxt layers
/// that it extends.
std::vector<std::string> VueLayersOf(Project& project, std::string_view package);

/// The components that a package's templates may use without an import. They are registered on the
/// app, or found by their file's name, as Nuxt and bundler plugins do.
class VueComponents {
 public:
  VueComponents(Project& project, std::string_view package);
  /// For the package that holds the file.
  static const VueComponents& Of(Project& project, std::string_view path);

  /// Empty if no component has that name, which is in PascalCase.
  std::string_view FileOf(std::string_view name) const;
  /// What templates call the file's component.
  std::string NameOf(std::string_view path) const;

 private:
  void Add(std::string name, std::string_view path);
  void AddRegistered(Project& project, std::string_view path);

  std::map<std::string, std::string_view, std::less<>> files_;
  std::map<std::string_view, std::string_view> names_;
};

}  // namespace toolsweep
