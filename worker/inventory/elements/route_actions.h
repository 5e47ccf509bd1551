// The `action` that a route module of React Router or Remix exports.
#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// Where a form or a fetcher posts to its own route, adds what that route's action does.
void DescribeRouteAction(Context& context, const Binding& binding, Trace& trace);

}  // namespace toolsweep
