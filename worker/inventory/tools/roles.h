#pragma once

#include <string>
#include <vector>

#include "worker/inventory/context.h"
#include "worker/inventory/effects/effect.h"

namespace toolsweep {

/// The roles, in lower case, that the innermost guard around an element lets through: a wrapper
/// such as <Authorization roles={...}>, a condition, or an early return. Empty if there is none.
std::vector<std::string> RolesAround(Context& context, Node element);

/// True if a condition around the element shows it only to someone who is signed in.
bool IsShownOnlyInSession(Context& context, Node element);

/// True if the handler sends a visitor to sign in before it acts.
bool SendsStrangersAway(const Trace& trace);

}  // namespace toolsweep
