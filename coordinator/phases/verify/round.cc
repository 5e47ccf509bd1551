#include "coordinator/phases/verify/round.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/gate.h"
#include "coordinator/phases/skipping.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kTimeToSignIn{120};
constexpr std::chrono::seconds kTimePerVisit{120};
constexpr const char* kAnyRole = "<role>";

bool MayWrite(const Json& tool, const Visit& visit) {
  return MutationOf(tool) == Mutation::kServer && visit.presence != Presence::kForbidden;
}

const char* PresenceName(Presence presence) {
  return std::array{"required", "optional", "forbidden"}.at(static_cast<std::size_t>(presence));
}

}  // namespace

std::vector<std::string> VerificationRound::Verify(const std::vector<Json*>& tools) {
  std::vector<Candidate> candidates;
  for (Json* tool : tools) {
    VisitPlan plan = PlanVisits(*tool, app_);
    for (const std::string& role : plan.missing_logins) {
      tools_by_missing_login_[role].push_back(IdOf(*tool));
    }
    if (plan.missing_logins.empty()) candidates.push_back({tool, std::move(plan.visits)});
  }

  LookSideBySide(candidates);
  for (const Candidate& candidate : candidates) {
    if (MutationOf(*candidate.tool) != Mutation::kServer) Conclude(candidate);
  }
  // One at a time, so that no write disturbs the checks of another.
  for (Candidate& candidate : candidates) {
    if (MutationOf(*candidate.tool) == Mutation::kServer) WriteOnce(candidate);
  }
  run_.Save();

  std::set<std::string> blockers;
  for (const auto& blocked : blocked_roles_) blockers.insert(blocked.second);
  for (const auto& [role, ids] : tools_by_missing_login_) {
    blockers.insert(fmt::format(
        "Verifying {} needs a login. Add authFixtures.{}.login to the app, or correct `auth`.",
        Shorten(Join(ids, ", "), 200), role));
  }
  return {blockers.begin(), blockers.end()};
}

void VerificationRound::LookSideBySide(std::vector<Candidate>& candidates) {
  std::map<std::pair<std::string, std::string>, Visits> by_role_and_route;
  for (Candidate& candidate : candidates) {
    for (const Visit& visit : candidate.visits) {
      if (MayWrite(*candidate.tool, visit)) continue;
      by_role_and_route[{visit.role, StringAt(*candidate.tool, "route")}].emplace_back(&candidate,
                                                                                       visit);
    }
  }
  std::vector<const Visits*> groups;
  std::vector<Job> jobs;
  for (const auto& group : by_role_and_route) {
    groups.push_back(&group.second);
    jobs.push_back(MakeJob(group.second));
  }
  run_.workers().Run(std::move(jobs),
                     [&](JobResult& result) { Observe(*groups[result.index], result); });
}

void VerificationRound::WriteOnce(Candidate& candidate) {
  Json& tool = *candidate.tool;
  for (const Visit& visit : candidate.visits) {
    if (blocked_roles_.contains(visit.role)) return;
  }
  const bool production = !HasDisposableData(run_.manifest(), app_);
  // Saved before any worker hears of it: after a crash, nobody can know whether it went out.
  tool["writeStarted"] = Today();
  if (production) {
    run_.manifest().pipeline()["productionEffects"].push_back({{"tool", IdOf(tool)},
                                                               {"effect", ProductionEffect(tool)},
                                                               {"at", Today()},
                                                               {"sent", "perhaps"}});
  }
  run_.Save();

  for (const Visit& visit : std::vector(candidate.visits)) {
    if (!MayWrite(tool, visit)) continue;
    if (production && tool.contains("productionRun")) {
      std::erase(candidate.visits, visit);
      continue;
    }
    const Visits one = {{&candidate, visit}};
    Job job = MakeJob(one);
    job.max_attempts = 1;
    const JobResult result = run_.workers().RunOne(std::move(job));
    if (!result.failure.empty()) {
      SkipTool(run_, tool, "outcome",
               fmt::format("its test write may have gone out, but {}", result.failure));
      return run_.Save();
    }
    const bool wrote = Observe(one, result);
    if (production && wrote) tool["productionRun"] = Today();
    if (blocked_roles_.contains(visit.role)) break;
  }
  tool.erase("writeStarted");
  if (production) {
    run_.manifest().pipeline()["productionEffects"].back()["sent"] =
        tool.contains("productionRun") ? "yes" : "no";
  }
  Conclude(candidate);
  run_.Save();
}

Job VerificationRound::MakeJob(const Visits& visits) const {
  const std::string& role = visits.front().second.role;
  Json tools = Json::array();
  for (const auto& [candidate, visit] : visits) {
    const bool production =
        MayWrite(*candidate->tool, visit) && !HasDisposableData(run_.manifest(), app_);
    tools.push_back({{"tool", *candidate->tool},
                     {"presence", PresenceName(visit.presence)},
                     {"production", production}});
  }
  // A tool that is verified already may have to add the row that another acts on.
  Json neighbours = Json::array();
  const Json& first = *visits.front().first->tool;
  for (const Json& tool : run_.manifest().tools()) {
    if (Member(tool, "route") == Member(first, "route") && StatusOf(tool) == Status::kVerified &&
        MutationOf(tool) == Mutation::kClient) {
      neighbours.push_back(tool);
    }
  }
  const Json spec = {{"app", app_},
                     {"neighbours", std::move(neighbours)},
                     {"root", run_.root()},
                     {"role", role.empty() ? Json() : Json(role)},
                     {"headed", run_.options().headed},
                     {"tools", std::move(tools)}};
  return {.kind = JobKind::kVerify,
          .spec = CompactJson(spec),
          .weight = visits.size(),
          .time_limit = kTimeToSignIn + kTimePerVisit * std::ssize(visits)};
}

bool VerificationRound::Observe(const Visits& visits, const JobResult& result) {
  const Json shard = result.failure.empty() ? Json::parse(result.bytes) : Json::object();
  const Json& results = Member(shard, "results");
  const bool wrote = std::any_of(results.begin(), results.end(),
                                 [](const Json& entry) { return IsTrue(entry, "wrote"); });
  if (Member(shard, "blocker").is_string()) {
    blocked_roles_[visits.front().second.role] = StringAt(shard, "blocker");
    return wrote;
  }
  browser_ = StringAt(shard, "browser", browser_);
  for (const auto& [candidate, visit] : visits) {
    Json seen = {{"outcome", "failed"},
                 {"failure", {{"check", "browser"}, {"detail", "no result: " + result.failure}}}};
    for (const Json& entry : results) {
      if (IdOf(entry) == IdOf(*candidate->tool)) seen = entry;
    }
    candidate->observations.push_back({visit, std::move(seen)});
  }
  return wrote;
}

void VerificationRound::Conclude(const Candidate& candidate) {
  if (candidate.observations.size() < candidate.visits.size()) return;
  Json& tool = *candidate.tool;
  std::vector<Observation> in_order;
  for (const Visit& visit : candidate.visits) {
    for (const Observation& seen : candidate.observations) {
      if (seen.visit == visit) in_order.push_back(seen);
    }
  }
  Verdict verdict = Judge(in_order);
  if (verdict.kind == Verdict::Kind::kNeedsLogin) {
    return tools_by_missing_login_[kAnyRole].push_back(IdOf(tool));
  }

  if (StatusOf(tool) == Status::kFailed) tool["attempts"] = AttemptsOf(tool) + 1;
  tool.erase("verifiedAgainst");
  if (verdict.kind == Verdict::Kind::kVerified) {
    verdict.record["browser"] = browser_;
    tool["verifiedAgainst"] = std::move(verdict.record);
    tool.erase("failure");
    SetStatus(tool, Status::kVerified);
  } else if (verdict.kind == Verdict::Kind::kUntried) {
    SkipTool(run_, tool, StringAt(verdict.record, "check"), StringAt(verdict.record, "detail"));
  } else {
    run_.progress().Note(fmt::format("{} failed the {} check: {}", IdOf(tool),
                                     StringAt(verdict.record, "check"),
                                     StringAt(verdict.record, "detail")));
    tool["failure"] = std::move(verdict.record);
    SetStatus(tool, Status::kFailed);
  }
  run_.progress().Step(fmt::format("{} {}", IdOf(tool), StatusName(StatusOf(tool))));
}

}  // namespace toolsweep
