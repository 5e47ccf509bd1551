#pragma once

#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// `output` of an app's command, with the value of each variable that its logins name replaced by
/// that name, so that it can go into the manifest.
std::string HideSecrets(std::string output, const Json& app);

}  // namespace toolsweep
