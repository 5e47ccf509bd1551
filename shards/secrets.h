#pragma once

#include <string>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

struct Secret {
  std::string variable;
  std::string value;
};

/// The environment variables that an entry of `authFixtures` names, as far as they are set.
std::vector<Secret> SecretsOf(const Json& fixture);

/// `output` of an app's command, with the value of each variable that its logins name replaced by
/// that name, so that it can go into the manifest.
std::string HideSecrets(std::string output, const Json& app);

}  // namespace toolsweep
