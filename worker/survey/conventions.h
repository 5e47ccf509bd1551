#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/survey/access.h"
#include "worker/survey/app_scope.h"

namespace toolsweep {

/// What a file's place says about it.
struct RouteFile {
  /// A file nests in the one whose segments are the longest prefix of its own.
  std::vector<std::string> segments;
  std::string path;
  bool is_page = true;
  bool splat_may_be_empty = true;
};

/// A framework's rule for turning files into routes.
struct Convention {
  /// The folders that hold this app's route files; none if the convention does not apply.
  std::vector<std::string> (*folders)(AppScope& app);
  /// `file` is relative to such a folder.
  std::optional<RouteFile> (*read)(std::string_view file);
  /// A route file that lacks this export, if one is named, only answers requests.
  std::string_view component_export;
  std::string_view config;  ///< The script that may set a base path, without its extension.
  /// Reads that base path, if `basePath` or `basename` does not state it.
  std::string (*base)(std::string_view code) = nullptr;
  /// The guards of a route that the code of its own file does not show.
  Access (*guards)(AppScope& app, std::string_view file, std::string_view route) = nullptr;
};

const std::vector<Convention>& Conventions();

/// `folders` below the app's root if it depends on any of `packages`, or else none.
std::vector<std::string> FoldersIf(AppScope& app, std::initializer_list<std::string_view> packages,
                                   std::initializer_list<std::string_view> folders);

/// The routes.ts of an app on React Router's framework mode.
std::optional<std::string> FindRouteManifest(AppScope& app);

}  // namespace toolsweep
