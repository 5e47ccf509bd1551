#pragma once

#include <string>
#include <vector>

#include "worker/verify/app_settings.h"
#include "worker/verify/probe.h"

namespace toolsweep {

/// Signs the role in by its fixture's `login`: first a storage state, from a `command` or a file,
/// then `steps`. Throws a Blocker that says where it failed.
///
/// True if it saw the login succeed, which a storage state alone does not show.
bool LogIn(Probe& probe, const AppSettings& app);

}  // namespace toolsweep
