#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

/// The first step of resuming: merges every `areas/<id>.tools.json`, whoever wrote it. A damaged
/// one is set aside, and its area is done again.
void MergeLeftoverShards(Run& run);

/// Detects, maps and inventories as far as is still to do, up to the gate. Past the gate, it
/// reads every area again and keeps people's decisions and edits.
void RunInventory(Run& run);

}  // namespace toolsweep
