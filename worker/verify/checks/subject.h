#pragma once

#include <functional>
#include <string>

#include "worker/verify/failure.h"
#include "worker/verify/session.h"
#include "worker/verify/tool_report.h"

namespace toolsweep {

/// A tool of a job on its way through the checks.
struct Subject {
  const Json& assignment;  ///< An entry of the job's `tools`.
  ToolReport& report;

  const Json& tool() const { return Member(assignment, "tool"); }
  bool production() const { return IsTrue(assignment, "production"); }
};

/// Puts what the checks throw into the subjects' reports, with the evidence.
class Docket {
 public:
  explicit Docket(Session& session) : session_(session) {}

  /// False if `checks` threw something that concerns this tool alone, which concludes it. A Blocker
  /// and BrowserLost are passed on.
  bool Attempt(Subject& subject, const std::function<void()>& checks);

  void Conclude(Subject& subject, const char* outcome);

  /// The subject's report as it would be if it ended with `finding` now.
  ToolReport WithFinding(const Subject& subject, const Finding& finding);

  /// The report of the tool that was worked on last, or null.
  ToolReport* latest() const { return latest_; }

 private:
  Session& session_;
  ToolReport* latest_ = nullptr;
};

/// A sentence that names the origins that the page was kept from, or nothing.
std::string BlockedOriginsHint(Session& session);

/// Without a page to take evidence from.
void NoteBrowserLost(ToolReport& report, const BrowserLost& loss);

}  // namespace toolsweep
