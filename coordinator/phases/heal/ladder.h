#pragma once

#include <map>
#include <optional>
#include <vector>

#include "coordinator/phases/heal/repair_batch.h"
#include "coordinator/phases/verify/running_apps.h"

namespace toolsweep {

/// What looking at a failed tool's page has shown.
struct LadderFinding {
  std::optional<Repair> repair;
  bool lacks_runtime = false;  ///< The page never started the runtime, so no tool could work there.
};

/// Has browsers look for repairs on the live pages, with every write blocked.
class Ladder {
 public:
  Ladder(Run& run, RunningApps& apps) : run_(run), apps_(apps) {}

  /// Side by side. A repair is offered once, and a search that found none is not repeated for the
  /// same failure.
  std::map<const Json*, LadderFinding> Search(const std::vector<AppWork>& work);

  /// Rehearses a drive that came from elsewhere, and objects unless it takes the approved action
  /// and no other. Either way, it is confined to its page as one of our own would be.
  Objection Vet(Repair& repair);

 private:
  Job RehearsalJob(const Json& tool, const std::string& role, Json spec);

  Run& run_;
  RunningApps& apps_;
  std::map<const Json*, Json> tried_;
  std::map<const Json*, std::string> searched_in_vain_;
};

/// The last rung: verifying again, with longer waits if those could matter.
Repair AnotherTry(Json& tool);

}  // namespace toolsweep
