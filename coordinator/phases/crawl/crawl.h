#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Starts each app in scope and looks at its pages as a visitor and as each role, with every write
/// blocked. Records what it saw in `tools[].seen` and `routeCoverage`; docs/roles.md describes
/// both. The inventory must be complete. False if an app or a role has a blocker.
bool RunCrawl(Run& run);

}  // namespace toolsweep
