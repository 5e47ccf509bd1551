#pragma once

#include <string>

#include "shards/manifest.h"

namespace toolsweep {

/// The phase, counts, blockers and next command.
std::string StatusView(const Manifest& manifest);
Json StatusJson(const Manifest& manifest);

std::string AuditView(const Manifest& manifest);

}  // namespace toolsweep
