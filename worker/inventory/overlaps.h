// What the actions of one file have to do with each other.
#pragma once

#include <string_view>
#include <vector>

#include "worker/inventory/action.h"

namespace toolsweep {

/// Adds what a click causes through a form or an element around it that is no action of this
/// file, because a parent component renders it or gives it its effect.
void AddEffectsOfParents(Context& context, Action& action);

/// Gives each click the effects that it also causes: those of the form that it submits, and of
/// the elements that it bubbles up to.
void JoinOverlappingActions(std::vector<Action>& actions);

/// Why an action is only a part of another in the same file; empty if it stands alone.
std::string_view ReasonToAbsorb(const Action& action, const std::vector<Action>& all);

}  // namespace toolsweep
