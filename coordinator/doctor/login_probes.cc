#include "coordinator/doctor/login_probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/verify/visits.h"
#include "shards/roles.h"
#include "shards/secrets.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::vector<std::string> UnsetVariables(const Json& fixture) {
  std::vector<std::string> unset = VariablesOf(fixture);
  for (const Secret& secret : SecretsOf(fixture)) std::erase(unset, secret.variable);
  return unset;
}

Checkup ProbeLogin(const fs::path& root, const Json& app, const std::string& role) {
  const Json& fixture = Member(Member(app, "authFixtures"), role);
  const std::vector<std::string> usable = RolesWithLogin(app);
  const bool is_usable = std::count(usable.begin(), usable.end(), role) > 0;
  if (const std::vector<std::string> unset = UnsetVariables(fixture); !unset.empty()) {
    const bool is_only_proposed = IsTrue(fixture, "proposed") && !is_usable;
    return {"login", is_only_proposed ? Health::kWarning : Health::kFailed,
            fmt::format("The role {} cannot sign in without {}.", role, Join(unset, ", ")),
            fmt::format("Export {} for a test account, in the shell that runs toolsweep.",
                        Join(unset, " and "))};
  }
  if (!is_usable) {
    return {"login", Health::kWarning,
            fmt::format("The role {} has no login that can be run.", role),
            HowToAddLogin(app, role)};
  }
  const std::string state = StringAt(Member(fixture, "login"), "storageState");
  std::error_code unreadable;
  if (!state.empty() && !fs::is_regular_file(root / state, unreadable)) {
    return {"login", Health::kFailed, fmt::format("The session of {} is not in {}.", role, state),
            "Save a Playwright storage state there, or correct login.storageState."};
  }
  const std::vector<std::string> variables = VariablesOf(fixture);
  return {"login", Health::kOk,
          fmt::format("The role {} has a login{}.", role,
                      variables.empty() ? "" : " and its variables: " + Join(variables, ", "))};
}

}  // namespace

std::vector<Checkup> ProbeLogins(const fs::path& root, const Manifest& manifest, const Json& app) {
  std::vector<Checkup> checkups;
  for (const auto& fixture : Member(app, "authFixtures").items()) {
    checkups.push_back(ProbeLogin(root, app, fixture.key()));
  }
  std::set<std::string> reported;
  for (const Json& tool : manifest.tools()) {
    if (!IsAccepted(tool) || &manifest.AppOf(tool) != &app) continue;
    for (const std::string& role : PlanVisits(tool, app).missing_logins) {
      if (!reported.insert(role).second) continue;
      checkups.push_back(
          {"login", Health::kFailed,
           fmt::format("Nobody can sign in as {}, which {} needs.", role, IdOf(tool)),
           HowToAddLogin(app, role)});
    }
  }
  if (checkups.empty()) {
    checkups.push_back(
        {"login", Health::kOk, "It has no roles, so its pages are seen signed out."});
  }
  return checkups;
}

}  // namespace toolsweep
