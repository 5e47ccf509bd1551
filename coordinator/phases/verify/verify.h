#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Runs the verify and heal phases, up to the audit. With `again`, tools that are verified already
/// are checked too, and not only those that a change affects. False if a blocker, or a tool that
/// is back at the gate, needs a person first.
bool RunVerification(Run& run, bool again);

/// Writes the JUnit file for a run that had nothing to verify.
void WriteJUnit(Run& run);

}  // namespace toolsweep
