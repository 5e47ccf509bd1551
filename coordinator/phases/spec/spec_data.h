#pragma once

#include "shards/manifest.h"

namespace toolsweep {

/// The apps that have tools to check, as `App` in templates/spec/types.ts describes them.
Json AppsOfSpec(Manifest& manifest);

}  // namespace toolsweep
