#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/folder_role.h"
#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// Where an app lies, and which files count as its source.
class AppScope {
 public:
  AppScope(Project& project, const Json& spec);

  Project& project() const { return project_; }
  const std::string& root() const { return root_; }
  /// Empty if it is unknown or no file.
  const std::string& entry() const { return entry_; }
  bool DependsOn(std::string_view package) const;

  /// Under the app's root, and not in another app or package there.
  bool Owns(std::string_view path);
  std::string_view PackageOf(std::string_view path) const;
  /// False in a package without components, such as one of types, a client or a back end.
  bool HasInterface(std::string_view path) { return FolderOf(path).has_interface; }

  /// What the file's name and folders suggest. kTesting is given only where a folder is the sole
  /// evidence; a file that is certainly no source for actions is kForeign.
  FolderRole RoleOf(std::string_view path);

  /// From now on, a folder named like a segment of this route is a feature, whatever its name.
  void NoteRoute(std::string_view route);
  /// From now on this file is a page, even if it is called "settings.config.tsx".
  void NoteRouteFile(std::string_view path) { route_files_.emplace(path); }

 private:
  struct Folder {
    bool owned = false;
    bool has_interface = false;
    std::vector<std::string> suspect_names;
  };

  const Folder& FolderOf(std::string_view path);
  bool PackageHasInterface(std::string_view package);

  Project& project_;
  std::string root_;
  std::string entry_;
  std::vector<std::string> inner_roots_;
  std::set<std::string, std::less<>> route_segments_;
  std::set<std::string, std::less<>> route_files_;
  std::unordered_map<std::string, Folder> folders_;
  std::unordered_map<std::string, bool> interface_packages_;
};

}  // namespace toolsweep
