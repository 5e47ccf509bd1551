#include "shards/roles.h"

#include <fmt/format.h>

#include "shards/secrets.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {

std::vector<std::string> RolesWithLogin(const Json& app) {
  std::vector<std::string> roles;
  for (const auto& [role, fixture] : Member(app, "authFixtures").items()) {
    const bool is_unused =
        IsTrue(fixture, "proposed") && !VariablesOf(fixture).empty() && SecretsOf(fixture).empty();
    if (Member(fixture, "login").is_object() && !is_unused) roles.push_back(role);
  }
  return roles;
}

bool IsAuthFromCrawl(const Json& tool) {
  const Json& narrowed = Member(Member(tool, "seen"), "narrowed");
  return narrowed.is_object() && Member(narrowed, "to") == Member(tool, "auth");
}

std::string HowToAddLogin(const Json& app, std::string_view role) {
  for (const auto& [name, fixture] : Member(app, "authFixtures").items()) {
    if (IsTrue(fixture, "proposed") && (role.empty() || AsciiLower(name) == AsciiLower(role))) {
      return fmt::format("Set {} to a test account, or edit authFixtures.{}.login.",
                         Join(VariablesOf(fixture), " and "), name);
    }
  }
  return fmt::format("Add authFixtures.{}.login to the app, or correct `auth`.",
                     role.empty() ? "<role>" : role);
}

}  // namespace toolsweep
