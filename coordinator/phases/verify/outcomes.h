#pragma once

#include <map>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"
#include "coordinator/phases/verify/running_apps.h"
#include "coordinator/phases/verify/verdict.h"

namespace toolsweep {

/// Turns the verdicts of one command into statuses, evidence and blockers. A tool that a broken
/// environment kept from being judged is held: it loses no attempt, and shares one blocker with
/// all that the same cause holds.
class Outcomes {
 public:
  explicit Outcomes(Run& run) : run_(run) {}

  /// For a tool that passed, the verdict's record must be its whole `verifiedAgainst`.
  void Record(Json& tool, Verdict verdict, const AppServer& server);

  /// `cause` groups the tools of one app, and the first one's `why` is shown for all.
  void Hold(Json& tool, std::string cause, std::string why);
  void HoldForLogin(Json& tool, const std::string& role);

  /// Holds the failed ones of these tools whose pages could not reach their back end.
  void HoldIfBackEndIsDown(const std::vector<Json*>& tools, const AppServer& server);

  /// Null unless the tool is held.
  const std::string* WhyHeld(const Json& tool) const;
  bool HoldsAny() const { return !held_.empty(); }

  /// Brings the blockers into line, and saves the manifest.
  void Save();

 private:
  struct Held {
    std::string cause;
    std::string why;
  };

  void RecordFailure(Json& tool, const Verdict& verdict, const AppServer& server);
  std::string DescribeBrokenApp(const Json& tool, const std::string& detail,
                                const AppServer& server);

  Run& run_;
  std::map<const Json*, Held> held_;  ///< In the order of the manifest, where tools lie in a row.
};

}  // namespace toolsweep
