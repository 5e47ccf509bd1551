#pragma once

#include "coordinator/map/area_map.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// The first step of resuming: merges every `areas/<id>.tools.json`, whoever wrote it. A damaged
/// one is set aside, and its area is done again.
void MergeLeftoverShards(Run& run);

/// Reads the routers again. One survey for each of the manifest's apps, in their order.
std::vector<AppSurvey> SurveyRepository(Run& run);

/// Detects, maps and inventories as far as is still to do, up to the gate. With `again`, also the
/// areas in scope that are done; people's decisions and edits are kept.
void RunInventory(Run& run, bool again);

}  // namespace toolsweep
