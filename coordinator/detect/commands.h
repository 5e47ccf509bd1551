#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "coordinator/detect/app_folders.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// Shell lines to run in the app's root.
struct AppCommands {
  std::string package_manager;  ///< "npm", "yarn", "pnpm" or "bun"; empty without a package.
  std::optional<std::string> start;
  std::optional<int> port;
  std::optional<std::string> build;
  std::optional<std::string> typecheck;
  std::optional<std::string> test;
};

AppCommands FindCommands(const FileIndex& files, Packages& packages, const AppFolder& app);

struct ServingScript {
  std::string name;
  int port = 0;
};

/// The script of the package in `folder` that can be seen to start a server.
std::optional<ServingScript> FindServingScript(const FileIndex& files, Packages& packages,
                                               std::string_view folder);

/// The project.json that makes `folder` a project of an Nx workspace, or null.
Json NxProject(const FileIndex& files, std::string_view folder);

}  // namespace toolsweep
