#pragma once

#include "support/json.h"
#include "worker/inventory/action.h"

namespace toolsweep {

/// Makes the entry declarative if the browser itself submits the action's form and can describe all
/// of it. Where a script takes over, Chromium may report failure after the write went through.
void DeclareIfNative(Context& context, const Action& action, Json& tool);

}  // namespace toolsweep
