#pragma once

#include <memory>

#include "coordinator/doctor/doctor.h"

namespace toolsweep {

/// The Chromium that a local worker would use, in this process. It starts on first use.
std::unique_ptr<LocalBrowser> MakeLocalBrowser();

}  // namespace toolsweep
