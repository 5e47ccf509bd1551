#pragma once

#include <string>

#include "worker/inventory/action.h"

namespace toolsweep {

/// The obstacles that also tell what the action takes.
inline constexpr const char* kNeedsFile = "it is an upload, which needs a file";
inline constexpr const char* kNeedsCalendar = "it is picked in a calendar";

/// What rules out driving the action, whatever the markup around it. Empty if nothing does.
std::string ObstacleOf(const Action& action);

}  // namespace toolsweep
