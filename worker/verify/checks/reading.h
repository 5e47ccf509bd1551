#pragma once

#include "worker/verify/checks/trace.h"
#include "worker/verify/tool_report.h"

namespace toolsweep {

/// Whether the tool answers with what the page shows, and operates nothing.
bool OnlyReads(const Json& tool);

/// Throws CheckFailed unless such a tool's `answer` holds the page's own words. `before` and
/// `after` are the texts of the elements that it reads, as the verifier saw them around the call.
void CheckReading(const Json& tool, const Json& answer, const std::vector<std::string>& before,
                  const std::vector<std::string>& after);

/// Calls it, checks its answer, and checks that it leaves the page alone.
void TryReading(Scene& scene, RunTrace& trace, ToolReport& report);

}  // namespace toolsweep
