#pragma once

#include "coordinator/phases/run.h"

namespace toolsweep {

inline constexpr const char* kSpecPath = ".webmcpify/webmcp.spec.ts";

/// Brings `.webmcpify/webmcp.spec.ts` up to date, or deletes it with the last tool. One that a
/// person wrote or edited stays as it is.
void WriteSpec(Run& run);

}  // namespace toolsweep
