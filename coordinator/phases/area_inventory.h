#pragma once

#include <string>
#include <vector>

#include "coordinator/map/area_map.h"
#include "coordinator/phases/cache/inventory_cache.h"
#include "coordinator/phases/shard_intake.h"

namespace toolsweep {

/// Has the workers analyse those files of the pending areas whose results the cache lacks, and
/// merges each area's shard. Returns a blocker for each area that could not be read.
std::vector<std::string> InventoryPendingAreas(Run& run, const std::vector<AppSurvey>& surveys,
                                               InventoryCache& cache, ShardIntake& intake);

}  // namespace toolsweep
