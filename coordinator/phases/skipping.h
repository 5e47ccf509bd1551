#pragma once

#include <string>
#include <string_view>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Hands a tool to a person: it becomes `skipped`, with the reason in `failure` and in a blocker.
void SkipTool(Run& run, Json& tool, std::string_view check, const std::string& reason);

/// Takes back what SkipTool recorded, once a person has dealt with the tool.
void ClearSkip(Manifest& manifest, Json& tool);

/// Skipped or failed because something went wrong, and not for a reason that the gate announced.
bool HasFailed(const Json& tool);

/// The `failure.check` of a tool whose edits cannot be made, and of one whose edits break the
/// build.
inline constexpr std::string_view kWiringCheck = "wiring";
inline constexpr std::string_view kBuildCheck = "build";

/// The `failure.check` of a tool that the gate showed as one for a person to wire.
inline constexpr std::string_view kManualCheck = "manual";

/// The `failure.check` of a server write that nobody allowed verification to make.
inline constexpr std::string_view kPermissionCheck = "permission";

}  // namespace toolsweep
