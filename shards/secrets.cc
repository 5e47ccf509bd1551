#include "shards/secrets.h"

#include <fmt/core.h>

#include <cstdlib>

#include "support/json.h"
#include "support/text.h"

namespace toolsweep {

std::vector<Secret> SecretsOf(const Json& fixture) {
  std::vector<std::string> variables = StringsAt(fixture, "env");
  for (const Json& step : Member(Member(fixture, "login"), "steps")) {
    variables.push_back(StringAt(step, "env"));
  }
  std::vector<Secret> secrets;
  for (const std::string& variable : variables) {
    const char* value = std::getenv(variable.c_str());
    if (value != nullptr && *value != '\0') secrets.push_back({variable, value});
  }
  return secrets;
}

std::string HideSecrets(std::string output, const Json& app) {
  for (const Json& fixture : Member(app, "authFixtures")) {
    for (const Secret& secret : SecretsOf(fixture)) {
      output = ReplaceAll(output, secret.value, fmt::format("${}", secret.variable));
    }
  }
  return output;
}

}  // namespace toolsweep
