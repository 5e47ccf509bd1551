#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

struct DryRun {
  struct Tool {
    std::string id;
    std::vector<std::string> files;  ///< That it marks or is listed in.
    std::string refusal;             ///< Why it gets no patch, if so.
  };

  /// With paths from the top of the work tree, as git writes and expects them.
  std::string patch;
  std::vector<std::string> files;
  std::vector<Tool> tools;
  std::vector<std::string> withdrawn;
  bool shows_undecided = false;
};

/// What integration would do if every build passed. It also shows the undecided tools if asked to,
/// or if none is approved yet. The run must not be saved afterwards.
DryRun PreviewIntegration(Run& run, bool with_undecided);

}  // namespace toolsweep
