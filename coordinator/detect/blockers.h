#pragma once

#include <string>
#include <vector>

#include "coordinator/detect/app_folders.h"
#include "coordinator/detect/commands.h"
#include "support/json.h"

namespace toolsweep {

struct DetectedApp {
  std::string id;
  AppFolder folder;
  AppCommands commands;
  Json settings;  ///< Its manifest entry, with whatever a person has changed.
};

/// One sentence for each cause, however many apps it holds up, naming them and the remedy.
std::vector<std::string> FindBlockers(const FileIndex& files, Packages& packages,
                                      const std::vector<DetectedApp>& apps);

}  // namespace toolsweep
