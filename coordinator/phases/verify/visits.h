#pragma once

#include <string>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

enum class Presence { kRequired, kOptional, kForbidden };

/// One look at one tool, as one role.
struct Visit {
  std::string role;  ///< A key of `authFixtures`, or empty for nobody signed in.
  Presence presence = Presence::kRequired;

  bool operator==(const Visit&) const = default;
};

struct VisitPlan {
  std::vector<Visit> visits;
  std::vector<std::string> missing_logins;  ///< Roles in `auth` that nobody can sign in as.
};

/// Each role in `auth` must have the tool and every other role must lack it. "session" names no
/// role, so all are tried, and at least one must have it.
VisitPlan PlanVisits(const Json& tool, const Json& app);

}  // namespace toolsweep
