#pragma once

#include <string>

#include "worker/verify/app_settings.h"
#include "worker/verify/probe.h"

namespace toolsweep {

/// Takes a login's `steps`, whose values are filled in. Returns a signature of the form that they
/// went through, by which it is known when it shows again. Throws an Error that says where they
/// failed. Meanwhile `form_place` is the page on which a field was last filled.
std::string TakeLoginSteps(Probe& probe, const AppSettings& app, const Json& steps,
                           std::string& form_place);

}  // namespace toolsweep
