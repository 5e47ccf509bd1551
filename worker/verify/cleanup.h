#pragma once

#include <cstddef>
#include <string>

#include "worker/verify/trace.h"

namespace toolsweep {

struct Cleanup {
  bool confirmed = false;   ///< The effect was seen to be gone.
  std::string problem;      ///< What was tried and did not work, or empty.
  std::string left_behind;  ///< What test data stays, or empty.
};

/// Takes a run back: by the tool's `undo`, else by the app's reset command, and for a client tool
/// first by restoring the browser's storage. `signs` is CountSigns from after the run.
Cleanup CleanUp(Session& session, const RunTrace& trace, std::size_t signs);

/// Puts back the web storage and cookies from before the run.
void RestoreStorage(Session& session, const RunTrace& trace);

/// What a person should look for if the run is not taken back.
std::string DescribeLeftovers(const RunTrace& trace);

}  // namespace toolsweep
