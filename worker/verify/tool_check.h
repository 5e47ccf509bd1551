#pragma once

#include <map>
#include <string>
#include <vector>

#include "worker/verify/session.h"
#include "worker/verify/tool_report.h"

namespace toolsweep {

/// Takes the tools of one job, in turn, to their pages and through their checks.
class ToolChecker {
 public:
  explicit ToolChecker(Session& session) : session_(session) {}

  /// `assignment` is an entry of the job's `tools`. A failed check goes into the report; a Blocker
  /// and BrowserLost are thrown.
  void Check(const Json& assignment, ToolReport& report);

 private:
  void RunChecks(const Json& assignment, ToolReport& report);
  bool FindOnItsPage(const Json& tool, Millis patience, ToolReport& report);
  const std::vector<std::string>& LinksOn(const std::string& place);
  void RequireWorkingPage(const std::string& place);
  std::string WhyMissing(const Json& tool, const std::string& place);

  Session& session_;
  std::map<std::string, std::vector<std::string>> links_;
};

}  // namespace toolsweep
