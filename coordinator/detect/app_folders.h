#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coordinator/detect/stacks.h"
#include "support/file_index.h"
#include "support/packages.h"

namespace toolsweep {

struct AppFolder {
  std::string root;
  const Stack* stack = nullptr;
  std::optional<std::string> entry;
  /// Those from which its server renders its pages.
  std::vector<std::string_view> templates;
};

/// True for a folder among tests, build output or templates, where nothing is an app.
bool LiesAside(std::string_view folder);

/// Every folder that holds a web app, in the order of their paths.
std::vector<AppFolder> FindAppFolders(const FileIndex& files, Packages& packages);

/// A page with a form that a server fills in before it sends it, if the repository has one.
std::optional<std::string> FindServerTemplate(const FileIndex& files);

}  // namespace toolsweep
