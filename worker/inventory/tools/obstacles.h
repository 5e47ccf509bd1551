#pragma once

#include <string>

#include "worker/inventory/action.h"

namespace toolsweep {

/// What rules out driving the action, whatever the markup around it. Empty if nothing does.
std::string ObstacleOf(const Action& action);

}  // namespace toolsweep
