#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "worker/verify/seeding.h"
#include "worker/verify/session.h"
#include "worker/verify/tool_report.h"

namespace toolsweep {

/// Takes the tools of one job, in turn, to their pages and through their checks.
class ToolChecker {
 public:
  /// `assignments` are the job's `tools`, and its `neighbours` in the same form.
  ToolChecker(Session& session, const Json& assignments)
      : session_(session), assignments_(assignments) {}

  /// `assignment` is an entry of the job's `tools`. A failed check goes into the report; a Blocker
  /// and BrowserLost are thrown.
  void Check(const Json& assignment, ToolReport& report);

 private:
  void RunChecks(const Json& assignment, ToolReport& report);
  bool FindOnItsPage(const Json& tool, Millis patience, ToolReport& report);
  std::unique_ptr<Seeding> SeedFor(const Json& tool, const std::string& place);
  const std::vector<std::string>& LinksOn(const std::string& place);
  void RequireWorkingPage(const std::string& place);
  std::string WhyMissing(const Json& tool, const std::string& place);

  Session& session_;
  const Json& assignments_;
  std::map<std::string, std::vector<std::string>> links_;
};

}  // namespace toolsweep
