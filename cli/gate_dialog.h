#pragma once

#include <functional>

#include "cli/arguments.h"

namespace toolsweep {

/// If a run ended with `code` at the gate and a person is at the terminal, offers to decide there
/// or on the review page, and then calls `resume`. The result is how the run ended at last. Each
/// answer is saved at once and the lock is held only meanwhile, so the manifest may be edited
/// between two.
ExitCode OfferGate(const Arguments& arguments, ExitCode code,
                   const std::function<ExitCode()>& resume);

}  // namespace toolsweep
