#include "coordinator/phases/verify/visits.h"

#include <algorithm>

#include "shards/roles.h"
#include "shards/tool.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {

VisitPlan PlanVisits(const Json& tool, const Json& app) {
  std::vector<std::string> other_roles = RolesWithLogin(app);

  VisitPlan plan;
  bool anyone = false;
  bool any_role = false;
  for (const std::string& listed : AuthOf(tool)) {
    const std::string word = AsciiLower(listed);
    anyone |= word == "none";
    any_role |= word == "session";
    if (word == "none" || word == "session") continue;
    const std::string role = word.substr(word.starts_with("role:") ? 5 : 0);
    auto fixture = std::find_if(other_roles.begin(), other_roles.end(),
                                [&](const std::string& name) { return AsciiLower(name) == role; });
    if (fixture == other_roles.end()) {
      plan.missing_logins.push_back(role);
    } else {
      plan.visits.push_back({*fixture, Presence::kRequired});
      other_roles.erase(fixture);
    }
  }

  if (anyone) plan.visits.push_back({"", Presence::kRequired});
  if (anyone && !any_role) return plan;
  for (const std::string& role : other_roles) {
    plan.visits.push_back({role, any_role ? Presence::kOptional : Presence::kForbidden});
  }
  // That the page needs a session is analysis' guess, so it is worth a look without one.
  if (any_role && plan.visits.empty()) plan.visits.push_back({"", Presence::kOptional});
  return plan;
}

}  // namespace toolsweep
