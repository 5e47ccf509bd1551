// What the page is told about the manifest. templates/review/types.ts has the same shapes.
#pragma once

#include <string>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// All but the tools: the phase, the policy, the blockers and the next step.
Json OverviewOf(const Manifest& manifest);

/// What the list shows of a tool, and searches and filters by.
Json ListRowOf(const Manifest& manifest, const Json& tool, const std::vector<std::string>& owners);

/// What a person needs to decide on a tool, as far as the manifest has it.
Json DetailOf(const Manifest& manifest, const Json& tool);

}  // namespace toolsweep
