#pragma once

#include <cstddef>
#include <string>

#include "shards/manifest.h"

namespace toolsweep {

/// The tools by area, and what a person must decide. `width` is 0 for no limit.
std::string GateView(const Manifest& manifest, std::size_t width);

}  // namespace toolsweep
