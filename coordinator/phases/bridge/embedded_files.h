#pragma once

#include <vector>

#include "support/embedded.h"

namespace toolsweep {

/// The bridge as cmake/bundle-bridge.js built it, by the names that its files get under `--out`.
std::vector<Template> EmbeddedBridgeFiles();

}  // namespace toolsweep
