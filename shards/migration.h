#pragma once

#include <string>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// Version 2 said only that a setup step was done. Its paths are recovered from `changed_paths`
/// (what git shows since the baseline) and from the log.
void MigrateFromVersion2(Manifest& manifest, const std::vector<std::string>& changed_paths);

}  // namespace toolsweep
