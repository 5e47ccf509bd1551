#pragma once

#include "worker/verify/checks/trace.h"
#include "worker/verify/tool_report.h"

namespace toolsweep {

/// Judges the valid example of a read-only or client tool. Throws CheckFailed.
void JudgeHarmlessRun(Scene& scene, const RunTrace& trace, ToolReport& report);

/// An error message is a change of the page too, and so is a page that has crashed.
void CheckNoErrorShown(Scene& scene, const RunTrace& trace);

/// The error that the body of a successful response reports, or empty.
std::string ErrorInBody(Scene& scene, const Request& request);

/// For a message: "POST /notes was answered with HTTP 500".
std::string HowItFailed(const Request& request);

}  // namespace toolsweep
