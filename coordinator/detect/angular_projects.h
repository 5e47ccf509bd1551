#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"

namespace toolsweep {

struct AngularProject {
  std::string root;
  std::string entry;
};

/// The applications that the angular.json in `folder` lists, whose entry exists.
std::vector<AngularProject> FindAngularProjects(const FileIndex& files, std::string_view folder);

}  // namespace toolsweep
