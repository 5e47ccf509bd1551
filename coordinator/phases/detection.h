#pragma once

#include "coordinator/phases/repository.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// Records the apps that the manifest lacks, the keys that its apps lack, and what stands in the
/// way of running them. What is already recorded stays. False if there is no web front end.
bool RecordApps(Manifest& manifest, const Snapshot& snapshot);

/// Looks again, so that a blocker that a person has dealt with is no longer shown.
void RefreshDetection(Run& run);

}  // namespace toolsweep
