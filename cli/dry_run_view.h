#pragma once

#include <string>

#include "coordinator/phases/integrate/dry_run.h"

namespace toolsweep {

/// What goes with the patch: how many tools it covers, and why it lacks the others.
std::string DryRunSummary(const DryRun& preview);

Json DryRunJson(const DryRun& preview);

}  // namespace toolsweep
