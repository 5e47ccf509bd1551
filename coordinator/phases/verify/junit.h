#pragma once

#include <functional>
#include <string>

#include "shards/manifest.h"

namespace toolsweep {

/// JUnit XML with a suite for each app and a case for each tool in scope that verification has had
/// to do with. `why_held` gives what keeps a tool from being judged, or null.
std::string RenderJUnit(Manifest& manifest,
                        const std::function<const std::string*(const Json& tool)>& why_held);

}  // namespace toolsweep
