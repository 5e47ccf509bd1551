// What the manifest records of a tool that the edge bridge serves, with no edit to the source:
// `bridged` is {"drive", "servedAs"}, a drive that needs no marker and a hash of what it came from.
#pragma once

#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// The last `toolsweep bridge` serves it, and it has not been put into the source since.
bool IsBridged(const Json& tool);

/// The entry as the page has it. For a tool that is not bridged, that is the entry itself.
Json AsServed(const Json& tool);

void RecordBridged(Json& tool, Json drive);

/// The entry says something else than when the bridge was written.
bool HasChangedSinceBridged(const Json& tool);

/// Where on its origin an app lies, going by its `baseUrl`: "" or such as "/shop".
std::string BasePathOf(const Json& app);

}  // namespace toolsweep
