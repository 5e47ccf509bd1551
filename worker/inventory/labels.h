#pragma once

#include <string>

#include "worker/inventory/action.h"
#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {

/// What the bound element itself says, without looking into any component.
std::string LabelOfBinding(Context& context, const Binding& binding, Branches branches);

/// What the real control says: for a form, its submit button.
std::string LabelOfAction(Context& context, const Action& action, Branches branches);

/// What the call sites of the action's component give it as an address, a method or a label.
std::string SettingsAtCallSites(Context& context, const Action& action);

}  // namespace toolsweep
