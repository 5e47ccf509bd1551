#include "coordinator/phases/verify/verdict.h"

#include <fmt/format.h>
#include <algorithm>
#include <optional>

namespace toolsweep {
namespace {

constexpr const char* kAbsent =
    "no role is offered it on its page. Its control may need other test data, or another `route`";

Json FailureOf(const Observation& seen) {
  const Json& reported = Member(seen.result, "failure");
  Json failure = {{"check", StringAt(reported, "check", "registration")},
                  {"diagnosis", reported.is_null() ? Json(InfoOf(Diagnosis::kControlMissing).name)
                                                   : Member(reported, "diagnosis")},
                  {"detail", StringAt(reported, "detail", kAbsent)},
                  {"role", TextOrNull(seen.visit.role)},
                  {"url", Member(seen.result, "url")}};
  for (const char* key : {"request", "screenshot", "console", "requests"}) {
    if (reported.contains(key)) failure[key] = reported[key];
  }
  if (Member(seen.result, "leftBehind").is_string())
    failure["leftBehind"] = seen.result["leftBehind"];
  return failure;
}

/// What a visit that neither passed nor found the tool absent says about it.
Verdict::Kind KindOfSetback(const Json& result) {
  const Json& failure = Member(result, "failure");
  const DiagnosisInfo* info = FindDiagnosis(StringAt(failure, "diagnosis"));
  if (info == nullptr || info->blame != Blame::kEnvironment) {
    return StringAt(result, "outcome") == "blocked" ? Verdict::Kind::kUntried
                                                    : Verdict::Kind::kFailed;
  }
  switch (info->diagnosis) {
    case Diagnosis::kNoTestData:
    case Diagnosis::kExampleUnusable:
      return Verdict::Kind::kUntried;
    case Diagnosis::kBrowserLost:
      // The tool may be what brings the browser down. If not, its next attempt passes.
      return Verdict::Kind::kFailed;
    default:
      return Verdict::Kind::kHeld;
  }
}

Json PassOf(const Observation& seen) {
  Json pass = {{"role", TextOrNull(seen.visit.role)}};
  for (const char* key : {"url", "checks", "leftBehind"}) pass[key] = Member(seen.result, key);
  if (!Member(seen.result, "unproven").empty()) pass["unproven"] = seen.result["unproven"];
  return pass;
}

}  // namespace

Verdict Judge(const std::vector<Observation>& observations) {
  using enum Verdict::Kind;
  Json passes = Json::array();
  Json absent_for = Json::array();
  std::optional<Verdict> failed;
  std::optional<Verdict> held;
  const Observation* untried = nullptr;
  bool required_untried = false;
  std::vector<std::string> unchecked_roles;
  for (const Observation& seen : observations) {
    const std::string outcome = StringAt(seen.result, "outcome");
    const Presence presence = seen.visit.presence;
    if (outcome == "passed" && presence != Presence::kForbidden) {
      passes.push_back(PassOf(seen));
    } else if ((outcome == "absent" || outcome == "passed") && presence != Presence::kRequired) {
      absent_for.push_back(TextOrNull(seen.visit.role));
    } else if (const Verdict::Kind kind = KindOfSetback(seen.result); kind != kUntried) {
      std::optional<Verdict>& first = kind == kHeld ? held : failed;
      const bool outranks =
          IsDiagnosed(Member(seen.result, "failure"), Diagnosis::kUndeclaredWrite);
      if (!first || outranks) first = {kind, FailureOf(seen)};
    } else {
      if (presence != Presence::kForbidden && !required_untried) untried = &seen;
      if (presence == Presence::kForbidden) unchecked_roles.push_back(seen.visit.role);
      required_untried |= presence == Presence::kRequired;
    }
  }

  if (failed) return *failed;
  if (held) return *held;
  if (!passes.empty() && !required_untried) {
    for (const std::string& role : unchecked_roles) {
      passes[0]["unproven"].push_back(fmt::format(
          "No page was found on which to see that {} lacks it. Name one in app.routeParams.",
          role));
    }
    return {kVerified, {{"passes", passes}, {"absentFor", absent_for}}};
  }
  const Observation& first = observations.at(0);
  if (first.visit == Visit{"", Presence::kOptional}) return {kNeedsLogin};
  if (untried != nullptr) return {kUntried, FailureOf(*untried)};
  return {kFailed, FailureOf(first)};
}

bool IsDiagnosed(const Json& failure, Diagnosis diagnosis) {
  return StringAt(failure, "diagnosis") == InfoOf(diagnosis).name;
}

bool IsAnyOf(const Json& failure, std::initializer_list<Diagnosis> diagnoses) {
  return std::ranges::any_of(diagnoses, [&](Diagnosis one) { return IsDiagnosed(failure, one); });
}

Json Prevented(Diagnosis diagnosis, const std::string& detail) {
  return {{"outcome", "blocked"},
          {"failure",
           {{"check", "environment"}, {"diagnosis", InfoOf(diagnosis).name}, {"detail", detail}}}};
}

}  // namespace toolsweep
