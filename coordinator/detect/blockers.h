#pragma once

#include <string>
#include <vector>

#include "coordinator/detect/app_folders.h"
#include "coordinator/detect/commands.h"

namespace toolsweep {

struct DetectedApp {
  std::string id;
  AppFolder folder;
  AppCommands commands;
};

/// One sentence for each cause, however many apps it holds up, naming them and the remedy.
std::vector<std::string> FindBlockers(const FileIndex& files, Packages& packages,
                                      const std::vector<DetectedApp>& apps);

}  // namespace toolsweep
