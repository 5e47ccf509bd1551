#pragma once

#include <string>
#include <vector>

#include "shards/manifest.h"

// What the terminal and the report both say about a run.

namespace toolsweep {

/// Inside the scope or not.
std::size_t CountEverywhere(const Manifest& manifest, Status status);

/// The scope and what lies outside it. Empty if there is none.
std::string DescribeScope(const Manifest& manifest);

/// "12 tools: 3 verified, 9 rejected".
std::string CountByStatus(const Manifest& manifest);

/// The files that analysis could not read in full, as objects with a path and a reason.
std::vector<const Json*> UnreadFiles(const Manifest& manifest);

/// Those of the tool's passes, and its failure, that have a `leftBehind`.
std::vector<const Json*> ChecksThatLeftData(const Json& tool);

/// The command that takes the run further. Empty when it is done.
std::string NextCommand(const Manifest& manifest);

bool HasFailedTool(const Manifest& manifest);

}  // namespace toolsweep
