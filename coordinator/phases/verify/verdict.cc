#include "coordinator/phases/verify/verdict.h"

#include "shards/manifest.h"

namespace toolsweep {
namespace {

constexpr const char* kAbsent =
    "no role is offered it on its page. Its control may need other test data, or another `route`";

Json FailureOf(const Observation& seen) {
  const Json& failure = Member(seen.result, "failure");
  return {{"check", StringAt(failure, "check", "registration")},
          {"detail", StringAt(failure, "detail", kAbsent)},
          {"role", RoleOrNull(seen.visit)},
          {"url", Member(seen.result, "url")}};
}

}  // namespace

Verdict Judge(const std::vector<Observation>& observations) {
  Json passes = Json::array();
  Json absent_for = Json::array();
  const Observation* untried = nullptr;
  bool required_untried = false;
  for (const Observation& seen : observations) {
    const std::string outcome = StringAt(seen.result, "outcome");
    const Presence presence = seen.visit.presence;
    if (outcome == "blocked") {
      if (presence != Presence::kForbidden && !required_untried) untried = &seen;
      required_untried |= presence == Presence::kRequired;
    } else if (outcome == "passed" && presence != Presence::kForbidden) {
      Json pass = {{"role", RoleOrNull(seen.visit)}};
      for (const char* key : {"url", "checks", "leftBehind"}) pass[key] = Member(seen.result, key);
      passes.push_back(std::move(pass));
    } else if ((outcome == "absent" || outcome == "passed") && presence != Presence::kRequired) {
      absent_for.push_back(RoleOrNull(seen.visit));
    } else {
      return {Verdict::Kind::kFailed, FailureOf(seen)};
    }
  }

  if (!passes.empty() && !required_untried) {
    return {Verdict::Kind::kVerified,
            {{"at", Today()}, {"passes", passes}, {"absentFor", absent_for}}};
  }
  const Observation& first = observations.at(0);
  if (first.visit == Visit{"", Presence::kOptional}) return {Verdict::Kind::kNeedsLogin};
  if (untried != nullptr) return {Verdict::Kind::kUntried, FailureOf(*untried)};
  return {Verdict::Kind::kFailed, FailureOf(first)};
}

}  // namespace toolsweep
