#pragma once

#include <string>
#include <vector>

#include "shards/tool.h"
#include "support/json.h"

namespace toolsweep {

/// Of the manifest's tools or areas, in their order.
inline std::vector<std::string> IdsOf(const Json& entries) {
  std::vector<std::string> ids;
  ids.reserve(entries.size());
  for (const Json& entry : entries) ids.push_back(IdOf(entry));
  return ids;
}

}  // namespace toolsweep
