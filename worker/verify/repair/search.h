#pragma once

#include "support/json_fwd.h"

namespace toolsweep {

class Session;

/// Rehearses a tool's drive on its page, and with `search` looks for another if that one fails.
/// Nothing is written to a server.
///
///     spec:   {tool, place, brief, neighbours, search, tried: [drives not to offer again]}
///     result: {works, fault, page, lacksRuntime, repair: {kind, what, drive}}
///
/// `page` is a pattern for the addresses of that page.
Json SearchForRepair(Session& session, const Json& spec);

}  // namespace toolsweep
