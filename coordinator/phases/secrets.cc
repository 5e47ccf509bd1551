#include "coordinator/phases/secrets.h"

#include <fmt/core.h>

#include <cstdlib>

#include "support/json.h"
#include "support/text.h"

namespace toolsweep {

std::string HideSecrets(std::string output, const Json& app) {
  for (const Json& fixture : Member(app, "authFixtures")) {
    std::vector<std::string> names = StringsAt(fixture, "env");
    for (const Json& step : Member(Member(fixture, "login"), "steps")) {
      names.push_back(StringAt(step, "env"));
    }
    for (const std::string& name : names) {
      const char* value = std::getenv(name.c_str());
      if (value != nullptr && *value != '\0')
        output = ReplaceAll(output, value, fmt::format("${}", name));
    }
  }
  return output;
}

}  // namespace toolsweep
