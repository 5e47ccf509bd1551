#pragma once

#include <string>
#include <vector>

#include "support/json_fwd.h"

// A process learns of secrets as it goes: from the environment, from a login, from a browser. What
// it has learnt anywhere is hidden everywhere, so they are kept for the whole process. All of this
// is safe to call from several threads.

namespace toolsweep {

struct Secret {
  std::string variable;
  std::string value;
};

/// The names of the environment variables in an entry of `authFixtures`, each once.
std::vector<std::string> VariablesOf(const Json& fixture);

/// Those of them that are set.
std::vector<Secret> SecretsOf(const Json& fixture);

/// From now on, "$VARIABLE" stands for the value.
void RememberSecret(const Secret& secret);

/// The same for the variables of all the app's logins.
void RememberSecretsOf(const Json& app);

/// The same for each cookie and stored value of a Playwright storage state that may be a token.
void RememberSession(const Json& state);

/// Replaces what has been remembered, and any bearer token or JWT. A value is also found in another
/// letter case, escaped for JSON, a URL or HTML, and in the form that HTTP Basic gives it.
std::string HideSecrets(std::string text);

/// Remembers the variables of the app's logins first.
std::string HideSecrets(std::string output, const Json& app);

/// HideSecrets for each string in a job's result. A password such as "admin" may also be the name
/// of a role, a tool or a page, and those are left as they are.
void HideSecretsIn(Json& result);

}  // namespace toolsweep
