// Clients of an API that come from a package which no rule describes, as generated SDKs do.
#pragma once

#include <optional>

#include "worker/inventory/effects/effect.h"

namespace toolsweep {

/// True for a method of such a client that sends nothing: it picks a resource, builds a query or an
/// address, or configures the client.
bool OnlyPreparesSdkCall(const Value& callee, Node call);

/// The request that a method of such a client makes, going by the method's name. Nothing if
/// `callee` is not one, or if its name does not tell.
std::optional<Effect> EffectOfSdkCall(const Value& callee);

}  // namespace toolsweep
