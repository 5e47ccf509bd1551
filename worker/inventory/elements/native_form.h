#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// Adds the request that the browser, or a router's <Form>, makes when no script takes over.
void AddNativeSubmission(Context& context, const Binding& binding, Trace& trace);

/// A check that only sometimes stops the browser's own action does not count.
bool AlwaysPreventsDefault(const Trace& trace);

}  // namespace toolsweep
