// What a control does on a page besides what its own handlers and attributes show.
#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// Turns `form.submit()` into the request of that form, leaves a form's fields to their form, and
/// takes a button for a write if it says so and a script that was not found must handle it.
void WeighActionOfPage(Context& context, const Binding& binding, Trace& trace);

}  // namespace toolsweep
