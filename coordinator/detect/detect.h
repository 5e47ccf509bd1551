#pragma once

#include <string>
#include <vector>

#include "support/file_index.h"
#include "support/json.h"

namespace toolsweep {

struct Detection {
  /// As the manifest holds them, the main app first. Empty: there is no web front end.
  std::vector<Json> apps;
  /// What a person has to do before the apps can be verified, and what we cannot read.
  std::vector<std::string> blockers;
};

/// Runs none of the repository's code. `apps` depends on the files alone; `blockers` also on what
/// is installed beside them, and on what a person has set in the `recorded` apps.
Detection DetectApps(const FileIndex& files, const std::vector<Json>& recorded = {});

}  // namespace toolsweep
