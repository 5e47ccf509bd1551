#pragma once

#include <utility>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// Freeing a large manifest value by value takes a fifth of a command. The process is about to end.
inline void LeaveToExit(Manifest& manifest) {
  static auto* const kept = new std::vector<Json>;
  kept->push_back(std::exchange(manifest.tools(), Json::array()));
}

}  // namespace toolsweep
