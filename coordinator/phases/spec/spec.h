#pragma once

#include <string>

#include "coordinator/phases/run.h"

namespace toolsweep {

inline constexpr const char* kSpecPath = ".webmcpify/webmcp.spec.ts";

/// The text of webmcp.spec.ts, a Playwright Test spec for the tools that are in the code. Empty if
/// there are none.
std::string RenderSpec(Manifest& manifest);

/// Brings `.webmcpify/webmcp.spec.ts` up to date, or deletes it with the last tool. One that a
/// person wrote or edited stays as it is.
void WriteSpec(Run& run);

}  // namespace toolsweep
