#pragma once

#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

inline constexpr std::size_t kToolsPerMixedBatch = 5;

/// The approved tools to add next, all of one app: a whole area, or up to five tools of several.
/// Read-only tools come first and never share a batch with others.
std::vector<Json*> NextBatch(Manifest& manifest);

/// Takes out of the code the tools that may not stay there. That does not wait for the gate.
void WithdrawTools(Run& run);

/// Brings the code into line with the gate's decisions, batch by batch. A tool that cannot be
/// wired, or that breaks the build, is skipped with the reason, and leaves no trace in the code.
void RunIntegration(Run& run);

}  // namespace toolsweep
