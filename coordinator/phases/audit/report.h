#pragma once

#include <string>

#include "shards/manifest.h"

namespace toolsweep {

/// `.webmcpify/report.md`, from the manifest alone.
std::string RenderReport(const Manifest& manifest);

}  // namespace toolsweep
