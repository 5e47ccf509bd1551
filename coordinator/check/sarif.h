#pragma once

#include <string_view>
#include <vector>

#include "coordinator/check/drift.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// A SARIF 2.1.0 log. Code scanning wants paths from the top of the work tree, so `prefix` leads
/// from there to the root: empty, or ending in a slash.
Json DriftAsSarif(const std::vector<Drift>& drifts, std::string_view prefix);

}  // namespace toolsweep
