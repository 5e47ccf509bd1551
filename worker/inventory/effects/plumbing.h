#pragma once

#include "worker/inventory/effects/effect.h"

namespace toolsweep {

/// Drops what the app's request wrappers do around every request, which says nothing about the
/// handler: converting keys, running interceptors, renewing an expired token.
void DropPlumbing(Trace& trace);

}  // namespace toolsweep
