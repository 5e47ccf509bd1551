#pragma once

#include "coordinator/phases/heal/fixer_changes.h"

namespace toolsweep {

/// Runs the `--fixer` command on a copy of the repository, with the failed tool's diagnosis, and
/// reads what it changed there. Nothing else is changed. Throws an InputError if the command
/// cannot be run at all.
FixerAnswer AskFixer(Run& run, Json& tool);

}  // namespace toolsweep
