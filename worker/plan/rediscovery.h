#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "worker/inventory/inventory.h"

namespace toolsweep {

/// Finds approved tools in the code as it is now, reading each file once.
class Rediscovery {
 public:
  explicit Rediscovery(Project& project) : project_(project) {}

  /// Throws an Error if the tool's action is gone, or is not the one that was approved.
  const Discovery& Find(const Json& app, const Json& tool);

 private:
  Project& project_;
  std::map<std::pair<std::string, std::string>, std::vector<Discovery>> by_app_and_path_;
};

/// Throws an Error that says why no runtime can offer the tool, if none can.
void RequireWirable(const Json& tool);

}  // namespace toolsweep
