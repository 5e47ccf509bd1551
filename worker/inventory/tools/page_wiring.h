#pragma once

#include "worker/inventory/tools/drive.h"

namespace toolsweep {

/// Adds to a drive what only a page's front end and scripts tell: what reveals the control, and
/// fields and buttons that no marker reaches. Takes the drive away if it could not work.
void FitWiringToPage(Context& context, const Action& action, Wiring& wiring);

}  // namespace toolsweep
