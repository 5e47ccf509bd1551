#pragma once

#include <vector>

#include "coordinator/phases/heal/ladder.h"
#include "coordinator/phases/verify/outcomes.h"

namespace toolsweep {

/// Repairs failed tools; docs/healing.md describes how.
class Healer {
 public:
  Healer(Run& run, RunningApps& apps, Outcomes& outcomes)
      : run_(run), apps_(apps), outcomes_(outcomes), ladder_(run, apps) {}

  /// Makes one attempt for each failed tool, which is then `integrated` unless the attempt came to
  /// nothing. One that has had its attempts loses its repairs and is skipped.
  void MakeAttempts();

 private:
  std::vector<Json*> GiveUpOn(const std::vector<Json*>& failed);
  void RestoreLostEdits(const std::vector<Json*>& failed);
  void Attempt(const AppWork& work, std::map<const Json*, LadderFinding>& findings);
  bool HoldIfNoPageHasTheRuntime(const AppWork& work,
                                 std::map<const Json*, LadderFinding>& findings);
  void Apply(const Json& app, const std::vector<Repair>& repairs);
  void CallFixer(const Json& app, Json& tool);
  Objection Vet(const Json& app, Repair& repair);
  void Refuse(Repair repair, const std::string& why);

  Run& run_;
  RunningApps& apps_;
  Outcomes& outcomes_;
  Ladder ladder_;
};

}  // namespace toolsweep
