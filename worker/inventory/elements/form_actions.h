// Forms that a full-stack framework sends to a function of the app's own server.
#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// Ties the request of a form, or of one of its buttons, to the SvelteKit action or remote function
/// or the Astro action that answers it. Adds the request if only the framework would send it.
void AddServerAction(Context& context, const Binding& binding, Trace& trace);

/// The request that runs `action`, a chain such as `actions.cart.add`, in the app around `use`.
Effect RequestOfAstroAction(Evaluator& evaluator, const Value& action, Node use);

}  // namespace toolsweep
