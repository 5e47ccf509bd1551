#pragma once

#include "shards/manifest.h"

namespace toolsweep {

/// Agents choose badly among many tools, so the first wave offers at most this many on a route.
inline constexpr int kFirstWaveToolsPerRoute = 15;

/// Settles, after the last merge, what no single area can: which tools are gone, their order,
/// unique names and the budget per route. The result does not depend on the order of merging.
/// A tool keeps its id from then on, and tools that we did not discover keep their places.
void FinishInventory(Manifest& manifest);

/// Brings the blockers up to date for approved tools whose action the inventory no longer finds.
void ReportVanishedTools(Manifest& manifest);

}  // namespace toolsweep
