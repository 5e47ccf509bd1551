#pragma once

#include "shards/manifest.h"

namespace toolsweep {

/// What a search for a repair must know to tell the tool's own control from all others: the
/// `labels` and `words` that it goes by, and as `rivals` the app's actions that it must never take.
/// templates/verify/repair/guard.ts reads it.
Json BriefFor(const Manifest& manifest, const Json& tool);

}  // namespace toolsweep
