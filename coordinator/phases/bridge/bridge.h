// `toolsweep bridge`: WebMCP for a site through its edge, with no change at its origin.
#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/bridge/output.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// An approved tool that the bridge does not serve.
struct UnbridgedTool {
  std::string id;
  std::string reason;
  bool needs_edit = false;  ///< `toolsweep integrate` can add it.
};

struct WrittenBridge {
  BridgeSettings settings;
  BridgeOutput output;
  std::vector<std::string> tools;
  std::vector<UnbridgedTool> left_out;
};

/// For a site with no manifest, and so with no tools of its own.
WrittenBridge WriteBridge(const BridgeRequest& request);

/// With the approved tools of these apps that need no marker, which it records in the manifest.
/// `app_names` may be empty if only one app has approved tools.
WrittenBridge WriteBridge(const BridgeRequest& request, Run& run,
                          const std::vector<std::string>& app_names);

}  // namespace toolsweep
