#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Moves a failure's screenshot, console output and requests into the tool's folder below
/// `.webmcpify/evidence/`, in place of what was there. The result is the tool's `failure`.
Json StoreEvidence(Run& run, const Json& tool, Json failure);

void DiscardEvidence(Run& run, const Json& tool);

/// Where the "screenshot", "console" or "requests" of the tool's failure is, if it was kept.
std::optional<fs::path> EvidenceFile(Run& run, const Json& tool, std::string_view kind);

/// The lines of its "console" or "requests".
std::vector<std::string> EvidenceLines(Run& run, const Json& tool, std::string_view kind);

}  // namespace toolsweep
