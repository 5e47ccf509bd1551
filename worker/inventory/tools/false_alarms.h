// What looks like deleting for good and is not.
#pragma once

#include "worker/inventory/action.h"

namespace toolsweep {

/// The control is a switch, or says that it undoes a mark ("Unpin") or moves to the trash. The code
/// may well do that with a delete, so only what a person is told can call for the gate.
bool CanBeSwitchedBack(const Action& action);

/// "Remove filter" or "Clear all" on the filters of a list, with nothing deleted on the way.
bool OnlyDropsFilters(const Action& action);

/// The effect only takes back the handler's own work after a failure.
bool RollsBack(const Effect& effect);

}  // namespace toolsweep
