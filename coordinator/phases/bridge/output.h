#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/bridge/settings.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// Where the bridged origin serves the manifest's tools.
inline constexpr std::string_view kManifestPackPath = "/.webmcp/packs/manifest.js";

struct BridgeOutput {
  /// Both are relative to `out`.
  std::vector<std::string> files;
  /// Configuration that a person has edited. It stays, and ours lies beside it as `NAME.new`.
  std::vector<std::string> kept;
};

/// Writes the bridge with these tool definitions, and removes the packs that it no longer has.
/// A file that would not change is not touched, so caches stay valid.
BridgeOutput WriteBridgeFiles(const BridgeSettings& settings, const Json& definitions);

}  // namespace toolsweep
