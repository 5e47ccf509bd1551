// Components that act by themselves, and then tell their parent.
#pragma once

#include "worker/inventory/action.h"

namespace toolsweep {

/// For an action whose control only notifies. If the parent's handler writes to a server too, it is
/// an action in its own right: this adds what the component does first, and returns true.
bool JoinNotifyingComponent(Context& context, Action& action);

}  // namespace toolsweep
