#pragma once

#include <vector>

#include "coordinator/doctor/checkup.h"
#include "shards/manifest.h"
#include "support/files.h"

namespace toolsweep {

/// For each role of the app: whether it has a login, and all that the login needs. Nobody is signed
/// in, and variables are only ever named.
std::vector<Checkup> ProbeLogins(const fs::path& root, const Manifest& manifest, const Json& app);

}  // namespace toolsweep
