#pragma once

#include "coordinator/doctor/checkup.h"
#include "shards/manifest.h"
#include "support/files.h"

namespace toolsweep {

/// Whether git is there, reads the repository, and could make the commits that the policy asks for.
Checkup ProbeGit(const fs::path& root, const Manifest& manifest);

}  // namespace toolsweep
