#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "coordinator/phases/crawl/recipes.h"
#include "coordinator/phases/verify/freshness.h"
#include "coordinator/phases/verify/outcomes.h"
#include "coordinator/phases/verify/running_apps.h"

namespace toolsweep {

/// Verifies tools once each. What writes nothing runs first, side by side. Then each back end
/// takes its writes one at a time, so that none disturbs the checks of another.
class VerificationRound {
 public:
  VerificationRound(Run& run, RunningApps& apps, Outcomes& outcomes)
      : run_(run), apps_(apps), outcomes_(outcomes), hints_(run.manifest()) {}

  /// The apps must share no back end.
  void Verify(const std::vector<AppWork>& work);

 private:
  struct Candidate {
    Json* tool;
    RunningApp* running;
    Json stamp;                       ///< Of the code as it was before the first visit.
    std::vector<Observation> visits;  ///< Each result is null until the visit has been made.
    bool concluded = false;
  };

  struct Stop {
    Candidate* candidate;
    Observation* seen;
  };

  /// The visits of one job: one role's, to one route.
  struct Errand {
    std::vector<Stop> stops;
    int losses = 0;
    Json* creator = nullptr;  ///< The tool of a recipe, while its write is under way.
  };

  void Plan(const AppWork& work, Freshness& freshness);
  void SignIn(RunningApp& running);
  std::vector<Errand> Errands(const RunningApp* running, bool writes);
  void LookSideBySide(const std::vector<AppWork>& work);
  void WriteInTurn(const std::vector<AppWork>& work);
  /// Drops the visits that need not or cannot be made any more. False if that is all.
  bool Trim(Errand& errand);
  Job JobFor(const Errand& errand) const;
  Job WritingJobFor(Errand& errand);
  Json AnswerRecipe(Errand& errand, const Json& question);
  void AfterWrites(Errand& errand, const JobResult& result);
  void Observe(Errand& errand, const Json& shard);
  void Lose(Candidate& candidate, const std::string& cause);
  void Observe(const Stop& stop, Json result);
  void Conclude(Candidate& candidate);

  Run& run_;
  RunningApps& apps_;
  Outcomes& outcomes_;
  PageHints hints_;
  std::deque<Candidate> candidates_;
  std::string browser_;
  /// By app and role, or by app alone: what keeps every further visit from taking place.
  std::map<std::pair<const RunningApp*, std::optional<std::string>>, Json> obstacles_;
};

}  // namespace toolsweep
