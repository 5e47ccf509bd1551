// Pages that keep their data in their own scripts.
#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// Where none of a page's scripts can reach a server, a call that could not be followed changes at
/// most the page's own data, as does setting a member of a list's item.
void WeighCallsOfOfflinePage(Context& context, const Binding& binding, Trace& trace);

/// Leaves out what a handler does only for an empty text, which the tool's schema refuses.
void LeaveOutEmptyCase(Trace& trace);

}  // namespace toolsweep
