#pragma once

#include "worker/verify/checks/trace.h"
#include "worker/verify/tool_report.h"

// The calls that are made of a tool on the scene's page. Each throws CheckFailed if it finds a
// fault.

namespace toolsweep {

/// Looks at the tool's controls and fits the valid example to them. False if looking has left the
/// page other than it was.
bool FitExample(Scene& scene, RunTrace& trace);

/// The tool must be registered, or become so soon.
void RequireStillRegistered(Scene& scene, const RunTrace& trace);

/// It must be refused and write nothing. False if a read-only tool that has none ran instead.
bool TryInvalidExample(Scene& scene, const RunTrace& trace, ToolReport& report);

/// Fills in the rest of `trace`, and judges nothing but that a fill-only tool waits for its user.
/// `about_to_act` is called just before the step that may write.
void CallValidExample(Scene& scene, RunTrace& trace, Guard guard,
                      const std::function<void()>& about_to_act = {});

/// Calls a server tool while the browser answers its write with HTTP 500. False if no write came
/// for that to happen to.
bool TryUnderServerError(Scene& scene, const RunTrace& trace);

}  // namespace toolsweep
