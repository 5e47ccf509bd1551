#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

/// The resume rule: merges leftover shards, and goes back to the earliest phase that has work.
void Resume(Run& run);

/// Runs one phase after another from where the manifest stands, until it has passed `last`.
/// False if it stops earlier, because the gate or a blocker needs a person.
bool RunThrough(Run& run, Phase last);

}  // namespace toolsweep
