#pragma once

#include <map>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"
#include "coordinator/phases/verify/verdict.h"

namespace toolsweep {

/// Verifies tools of one running app once each, and records the verdicts.
class VerificationRound {
 public:
  /// `app` has the address at which it answers. In the heal phase, each verdict on a tool that
  /// had failed counts as an attempt.
  VerificationRound(Run& run, Json app) : run_(run), app_(std::move(app)) {}

  /// Tools that it cannot judge for want of a login or a browser keep their status. The result
  /// says what a person must do about them.
  std::vector<std::string> Verify(const std::vector<Json*>& tools);

 private:
  struct Candidate {
    Json* tool;
    std::vector<Visit> visits;
    std::vector<Observation> observations;
  };
  using Visits = std::vector<std::pair<Candidate*, Visit>>;

  void LookSideBySide(std::vector<Candidate>& candidates);
  void WriteOnce(Candidate& candidate);
  Job MakeJob(const Visits& visits) const;
  /// True if a write went out.
  bool Observe(const Visits& visits, const JobResult& result);
  void Conclude(const Candidate& candidate);

  Run& run_;
  Json app_;
  std::string browser_;
  std::map<std::string, std::string> blocked_roles_;
  std::map<std::string, std::vector<std::string>> tools_by_missing_login_;
};

}  // namespace toolsweep
