#include "coordinator/phases/verify/round.h"

#include <algorithm>

#include "coordinator/phases/verify/write_safety.h"
#include "shards/secrets.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kTimeToSignIn{120};
constexpr std::chrono::seconds kTimePerVisit{120};

/// Tools of one job share their page's loads, but a route with many must not keep one worker alone.
constexpr std::size_t kLooksPerJob = 6;

/// How often a job of writes is handed out again after it was lost with no write under way.
constexpr int kLossesTolerated = 2;

bool MayWrite(const Json& tool, const Visit& visit) {
  return MutationOf(tool) == Mutation::kServer && visit.presence != Presence::kForbidden;
}

const char* PresenceName(Presence presence) {
  return std::array{"required", "optional", "forbidden"}.at(static_cast<std::size_t>(presence));
}

bool ConcernsTheWholeApp(const Json& failure) {
  using enum Diagnosis;
  return IsAnyOf(failure,
                 {kBadSettings, kAppUnreachable, kInsecureContext, kNoWebMcp, kResetFailed});
}

/// The result of a visit that a job's blocker kept from taking place.
Json BlockedBy(const Json& shard) {
  const DiagnosisInfo* info = FindDiagnosis(StringAt(shard, "blockerDiagnosis"));
  return Prevented(info != nullptr ? info->diagnosis : Diagnosis::kAppUnreachable,
                   StringAt(shard, "blocker"));
}

/// With the link to the app stalled, a write may have arrived that the browser gave up on.
Json DoubtFailures(Json shard, bool disturbed) {
  for (Json& entry : shard["results"]) {
    if (!disturbed || StringAt(entry, "outcome") != "failed") continue;
    entry.update(Prevented(Diagnosis::kBrowserLost, "the link to its worker stalled"));
  }
  return shard;
}

}  // namespace

void VerificationRound::Verify(const std::vector<AppWork>& work) {
  Freshness freshness(run_.root(), run_.manifest());
  for (const AppWork& one : work) {
    Plan(one, freshness);
    SignIn(apps_.Get(*one.app));
  }
  LookSideBySide(work);
  WriteInTurn(work);
  for (const AppWork& one : work) {
    outcomes_.HoldIfBackEndIsDown(one.tools, apps_.Get(*one.app).server());
  }
}

void VerificationRound::Plan(const AppWork& work, Freshness& freshness) {
  for (Json* tool : work.tools) {
    const VisitPlan plan = PlanVisits(*tool, *work.app);
    if (!plan.missing_logins.empty()) {
      outcomes_.HoldForLogin(*tool, plan.missing_logins.front());
      continue;
    }
    candidates_.push_back({tool, &apps_.Get(*work.app), freshness.Stamp(*tool)});
    for (const Visit& visit : plan.visits) candidates_.back().visits.push_back({visit});
  }
}

void VerificationRound::SignIn(RunningApp& running) {
  std::vector<std::string> roles;
  for (const Candidate& candidate : candidates_) {
    if (candidate.running != &running) continue;
    for (const Observation& seen : candidate.visits) roles.push_back(seen.visit.role);
  }
  for (const auto& [role, blocker] : running.SignIn(roles)) {
    obstacles_[{&running, role}] = Prevented(Diagnosis::kLoginFailed, blocker);
  }
}

std::vector<VerificationRound::Errand> VerificationRound::Errands(const RunningApp* running,
                                                                  bool writes) {
  std::map<std::pair<std::string, std::string>, std::vector<Stop>> by_role_and_route;
  for (Candidate& candidate : candidates_) {
    if (candidate.running != running) continue;
    const Json* creator = hints_.CreatorFor(*candidate.tool);
    const bool recipe_writes = creator != nullptr && MutationOf(*creator) == Mutation::kServer;
    for (Observation& seen : candidate.visits) {
      if ((recipe_writes || MayWrite(*candidate.tool, seen.visit)) != writes) continue;
      by_role_and_route[{seen.visit.role, StringAt(*candidate.tool, "route")}].push_back(
          {&candidate, &seen});
    }
  }
  std::vector<Errand> errands;
  for (const auto& [role_and_route, stops] : by_role_and_route) {
    for (std::size_t i = 0; i < stops.size(); ++i) {
      if (i == 0 || (!writes && i % kLooksPerJob == 0)) errands.emplace_back();
      errands.back().stops.push_back(stops[i]);
    }
  }
  return errands;
}

void VerificationRound::LookSideBySide(const std::vector<AppWork>& work) {
  std::vector<Errand> errands;
  for (const AppWork& one : work) {
    std::ranges::move(Errands(&apps_.Get(*one.app), /*writes=*/false), std::back_inserter(errands));
  }
  std::erase_if(errands, [&](Errand& errand) { return !Trim(errand); });
  std::vector<Job> jobs;
  jobs.reserve(errands.size());
  for (const Errand& errand : errands) jobs.push_back(JobFor(errand));
  run_.workers().Run(std::move(jobs), [&](JobResult& result) {
    Errand& errand = errands[result.index];
    if (result.failure.empty()) return Observe(errand, Json::parse(result.bytes));
    for (const Stop& stop : errand.stops) {
      Observe(stop, Prevented(Diagnosis::kBrowserLost, result.failure));
    }
  });
}

void VerificationRound::WriteInTurn(const std::vector<AppWork>& work) {
  std::vector<std::deque<Errand>> lanes;
  for (const AppWork& one : work) {
    const std::vector<Errand> errands = Errands(&apps_.Get(*one.app), /*writes=*/true);
    lanes.emplace_back(errands.begin(), errands.end());
  }
  for (;;) {
    std::vector<Errand*> errands;
    std::vector<Job> jobs;
    for (std::deque<Errand>& lane : lanes) {
      while (!lane.empty() && !Trim(lane.front())) lane.pop_front();
      if (lane.empty()) continue;
      errands.push_back(&lane.front());
      jobs.push_back(WritingJobFor(lane.front()));
    }
    if (jobs.empty()) return;
    run_.workers().Run(std::move(jobs),
                       [&](JobResult& result) { AfterWrites(*errands[result.index], result); });
  }
}

bool VerificationRound::Trim(Errand& errand) {
  for (const Stop& stop : errand.stops) {
    if (stop.candidate->concluded || !stop.seen->result.is_null()) continue;
    const RunningApp* running = stop.candidate->running;
    auto obstacle = obstacles_.find({running, std::nullopt});
    if (obstacle == obstacles_.end()) obstacle = obstacles_.find({running, stop.seen->visit.role});
    if (obstacle != obstacles_.end()) Observe(stop, obstacle->second);
  }
  std::erase_if(errand.stops, [](const Stop& stop) {
    return stop.candidate->concluded || !stop.seen->result.is_null();
  });
  return !errand.stops.empty();
}

Job VerificationRound::JobFor(const Errand& errand) const {
  Json assignments = Json::array();
  for (const auto& [candidate, seen] : errand.stops) {
    const Json& tool = *candidate->tool;
    assignments.push_back(
        {{"tool", AsChecked(tool)},
         {"presence", PresenceName(seen->visit.presence)},
         {"writes", MayWrite(tool, seen->visit)},
         {"production", MayWrite(tool, seen->visit) && WritesToProduction(run_.manifest(), tool)}});
    assignments.back()["tool"]["linkedFrom"] = hints_.LinkingRoutes(tool);
    if (const Json* creator = hints_.CreatorFor(tool)) {
      assignments.back()["recipe"] = {{"tool", AsChecked(*creator)}};
    }
  }
  const auto& [candidate, seen] = errand.stops.front();
  Job job = candidate->running->BrowserJob(seen->visit.role, StringAt(*candidate->tool, "route"),
                                           {{"tools", std::move(assignments)}});
  job.weight = errand.stops.size();
  job.time_limit = kTimeToSignIn + kTimePerVisit * std::ssize(errand.stops);
  return job;
}

/// The worker asks before each write, and hands in the result of the one before. So one save
/// covers both, and whatever is lost, no more than one write has an unknown outcome.
Job VerificationRound::WritingJobFor(Errand& errand) {
  Job job = JobFor(errand);
  job.max_attempts = 1;
  job.on_ask = [this, &errand, otherwise = std::move(job.on_ask)](const Json& question) {
    const Candidate& first = *errand.stops.front().candidate;
    if (question.contains("reset") && !WritesToProduction(run_.manifest(), *first.tool)) {
      return first.running->ResetData();
    }
    if (question.contains("recipe")) return AnswerRecipe(errand, question);
    if (!question.contains("write")) return otherwise(question);
    Observe(errand, DoubtFailures(question, IsTrue(question, "disturbed")));
    if (errand.creator != nullptr && IdOf(*errand.creator) == StringAt(question, "write"))
      throw Error("the outcome of the last write of {} is unknown", IdOf(*errand.creator));
    for (const Stop& stop : errand.stops) {
      Json& tool = *stop.candidate->tool;
      if (IdOf(tool) == StringAt(question, "write") && !IsWriting(tool)) BeginWrite(run_, tool);
    }
    return Json::object();
  };
  return job;
}

/// {"recipe": id} comes before the write that makes a record for that tool, and {"recipe": null}
/// once the record has been taken back.
Json VerificationRound::AnswerRecipe(Errand& errand, const Json& question) {
  if (errand.creator != nullptr) {
    // If it asks for another instead, the outcome of the first was lost with a browser.
    if (Member(question, "recipe").is_null())
      EndWrite(run_.manifest(), *std::exchange(errand.creator, nullptr), /*sent=*/true);
    return {{"allowed", false}};
  }
  for (const Stop& stop : errand.stops) {
    if (IdOf(*stop.candidate->tool) == StringAt(question, "recipe"))
      errand.creator = hints_.CreatorFor(*stop.candidate->tool);
  }
  if (errand.creator != nullptr) BeginWrite(run_, *errand.creator);
  return {{"allowed", errand.creator != nullptr}};
}

void VerificationRound::AfterWrites(Errand& errand, const JobResult& result) {
  if (Json* creator = std::exchange(errand.creator, nullptr)) {
    for (Candidate& candidate : candidates_) candidate.concluded |= candidate.tool == creator;
    LoseWrite(run_, *creator, "the browser was lost while it made a record for another tool");
  }
  if (result.failure.empty()) {
    return Observe(errand, DoubtFailures(Json::parse(result.bytes), result.disturbed));
  }
  ++errand.losses;
  for (const Stop& stop : errand.stops) {
    if (IsWriting(*stop.candidate->tool)) {
      Lose(*stop.candidate, result.failure);
      errand.losses = 0;
    }
  }
  if (errand.losses <= kLossesTolerated) return;
  for (const Stop& stop : errand.stops)
    Observe(stop, Prevented(Diagnosis::kBrowserLost, result.failure));
}

void VerificationRound::Lose(Candidate& candidate, const std::string& cause) {
  if (!std::exchange(candidate.concluded, true)) LoseWrite(run_, *candidate.tool, cause);
}

void VerificationRound::Observe(Errand& errand, const Json& shard) {
  browser_ = StringAt(shard, "browser", browser_);
  for (const Json& entry : Member(shard, "results")) {
    const auto stop = std::ranges::find_if(
        errand.stops, [&](const Stop& one) { return IdOf(*one.candidate->tool) == IdOf(entry); });
    if (stop == errand.stops.end()) continue;
    const bool blocked =
        StringAt(entry, "outcome") == "blocked" && Member(entry, "failure").is_null();
    if (Json& tool = *stop->candidate->tool; IsWriting(tool) && !stop->candidate->concluded) {
      const Json& failure = Member(entry, "failure");
      if (IsTrue(entry, "wrote") && IsDiagnosed(failure, Diagnosis::kBrowserLost)) {
        Lose(*stop->candidate, StringAt(failure, "detail"));
      } else {
        EndWrite(run_.manifest(), tool, IsTrue(entry, "wrote"));
      }
    }
    Observe(*stop, blocked ? BlockedBy(shard) : entry);
  }
}

void VerificationRound::Observe(const Stop& stop, Json result) {
  Candidate& candidate = *stop.candidate;
  if (candidate.concluded || !stop.seen->result.is_null()) return;
  // A worker that was handed a session has never seen the variables behind it.
  HideSecretsIn(result);
  const Json& failure = Member(result, "failure");
  if (ConcernsTheWholeApp(failure))
    obstacles_.try_emplace({candidate.running, std::nullopt}, result);
  if (IsDiagnosed(failure, Diagnosis::kLoginFailed)) {
    obstacles_.try_emplace({candidate.running, stop.seen->visit.role}, result);
  }
  stop.seen->result = std::move(result);

  const Json& tool = *candidate.tool;
  const auto is_open = [](const Observation& seen) { return seen.result.is_null(); };
  const auto is_open_look = [&](const Observation& seen) {
    return is_open(seen) && !MayWrite(tool, seen.visit);
  };
  const auto has_failed = [](const Observation& seen) {
    return StringAt(seen.result, "outcome") == "failed";
  };
  // Writing again as the next role would change no verdict, or is not allowed.
  const bool is_settled = std::ranges::any_of(candidate.visits, has_failed) ||
                          (IsSpent(tool) && WritesToProduction(run_.manifest(), tool));
  if (is_settled ? std::ranges::none_of(candidate.visits, is_open_look)
                 : std::ranges::none_of(candidate.visits, is_open)) {
    Conclude(candidate);
  }
}

void VerificationRound::Conclude(Candidate& candidate) {
  candidate.concluded = true;
  std::vector<Observation> made;
  std::ranges::copy_if(candidate.visits, std::back_inserter(made),
                       [](const Observation& seen) { return !seen.result.is_null(); });
  Verdict verdict = Judge(made);
  if (verdict.kind == Verdict::Kind::kVerified) {
    Json record = {{"at", Today()}, {"browser", browser_}};
    record.update(candidate.stamp);
    record.update(verdict.record);
    verdict.record = std::move(record);
  }
  outcomes_.Record(*candidate.tool, std::move(verdict), candidate.running->server());
}

}  // namespace toolsweep
