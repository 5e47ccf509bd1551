#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

inline constexpr int kMaxHealAttempts = 3;

/// Runs the verify and heal phases, up to the audit. With `again`, tools that are verified already
/// are checked too. False if a blocker needs a person first.
bool RunVerification(Run& run, bool again);

}  // namespace toolsweep
