#pragma once

#include <map>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Whether a person chose commit-per-batch.
bool CommitsBatches(const Manifest& manifest);

/// Throws if anything but `own_paths` is staged, or a merge or the like is under way, since our
/// commit would take it along.
void RequireCleanIndex(Run& run, const std::vector<std::string>& own_paths = {});

/// Commits those of `paths` that have changed, and the manifest and report if the policy says so.
/// False if that is nothing. `versions` stand in for files that also hold someone else's work.
bool CommitPaths(Run& run, std::vector<std::string> paths, const std::string& message,
                 const std::map<std::string, fs::path>& versions = {});

}  // namespace toolsweep
