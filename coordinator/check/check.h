#pragma once

#include <vector>

#include "coordinator/check/drift.h"
#include "coordinator/phases/run.h"
#include "shards/scope.h"

namespace toolsweep {

struct CheckResult {
  std::size_t tools = 0;      ///< Those in scope, as the code is now.
  std::vector<Drift> drifts;  ///< By file and line.
};

/// Takes a new inventory on a copy of the manifest, in a temporary folder, and compares. It takes
/// no lock, writes nothing in the repository and runs none of its code. Throws an InputError if
/// there is no manifest.
CheckResult CheckForDrift(RunOptions options, const Scope& scope, Progress& progress);

}  // namespace toolsweep
