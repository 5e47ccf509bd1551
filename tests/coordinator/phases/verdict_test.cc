#include "coordinator/phases/verify/verdict.h"

#include <gmock/gmock.h>

namespace toolsweep {
namespace {

using testing::ElementsAre;
using enum Presence;

VisitPlan VisitsFor(const Json& auth) {
  const Json login = {{"login", {{"storageState", "s.json"}}}};
  return PlanVisits(
      {{"auth", auth}},
      {{"authFixtures", {{"Admin", login}, {"member", login}, {"prose", {{"obtain", "ask"}}}}}});
}

Verdict::Kind VerdictOn(const std::vector<std::pair<Presence, const char*>>& outcomes) {
  std::vector<Observation> observations;
  observations.reserve(outcomes.size());
  for (const auto& [presence, outcome] : outcomes) {
    observations.push_back({{"role", presence}, {{"outcome", outcome}}});
  }
  return Judge(observations).kind;
}

TEST(Visits, AListedRoleMustHaveTheToolAndOthersMustNot) {
  EXPECT_THAT(VisitsFor({"role:admin"}).visits,
              ElementsAre(Visit{"Admin", kRequired}, Visit{"member", kForbidden}));
  EXPECT_THAT(VisitsFor("session").visits,
              ElementsAre(Visit{"Admin", kOptional}, Visit{"member", kOptional}));
  EXPECT_THAT(VisitsFor("none").visits, ElementsAre(Visit{"", kRequired}));
  EXPECT_THAT(VisitsFor({"role:prose"}).missing_logins, ElementsAre("prose"));
}

TEST(Verdict, VerifiedNeedsAPassAndNoFailure) {
  using enum Verdict::Kind;
  EXPECT_EQ(VerdictOn({{kRequired, "passed"}, {kForbidden, "absent"}}), kVerified);
  EXPECT_EQ(VerdictOn({{kOptional, "absent"}, {kOptional, "passed"}}), kVerified);
  EXPECT_EQ(VerdictOn({{kRequired, "passed"}, {kForbidden, "failed"}}), kFailed);
  EXPECT_EQ(VerdictOn({{kRequired, "passed"}, {kRequired, "absent"}}), kFailed);
  EXPECT_EQ(VerdictOn({{kOptional, "absent"}, {kForbidden, "passed"}}), kFailed);
  EXPECT_EQ(VerdictOn({{kRequired, "passed"}, {kRequired, "something new"}}), kFailed);
  EXPECT_EQ(VerdictOn({{kRequired, "passed"}, {kRequired, "blocked"}}), kUntried);
}

TEST(Verdict, ABrokenEnvironmentHoldsAToolUnlessItFailedElsewhere) {
  using enum Verdict::Kind;
  const Observation passed = {{"admin", kRequired}, {{"outcome", "passed"}}};
  const Observation failed = {{"admin", kRequired}, {{"outcome", "failed"}}};
  const auto prevented = [](Presence presence, Diagnosis diagnosis) {
    return Observation{{"member", presence}, Prevented(diagnosis, "why")};
  };
  EXPECT_EQ(Judge({passed, prevented(kForbidden, Diagnosis::kLoginFailed)}).kind, kHeld);
  EXPECT_EQ(Judge({prevented(kRequired, Diagnosis::kPageBroken), failed}).kind, kFailed);
  EXPECT_EQ(Judge({prevented(kRequired, Diagnosis::kNoTestData)}).kind, kUntried);
  EXPECT_THAT(CompactJson(Judge({passed, prevented(kForbidden, Diagnosis::kNoTestData)}).record),
              testing::HasSubstr("to see that member lacks it"));
  EXPECT_EQ(Judge({passed, prevented(kForbidden, Diagnosis::kBrowserLost)}).kind, kFailed);
}

TEST(Verdict, AbsenceForAVisitorWithoutAnyLoginAsksForOne) {
  const VisitPlan plan = PlanVisits({{"auth", "session"}}, Json::object());
  EXPECT_EQ(Judge({{plan.visits.at(0), {{"outcome", "absent"}}}}).kind, Verdict::Kind::kNeedsLogin);
}

}  // namespace
}  // namespace toolsweep
