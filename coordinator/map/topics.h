#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

inline constexpr std::string_view kSharedTopic = "shared";

/// What a file is about.
struct Topic {
  std::vector<std::string> names;  ///< From general to specific: "settings", "billing".
  std::string folder;              ///< The folder that gave the first name, or the file's own.
  /// The first name is that of a route or a feature folder, and not merely of some folder.
  bool is_feature = false;
};

/// The topic of each of `files`, which are entries of `survey`.
std::vector<Topic> TopicsOf(const Json& survey, const std::vector<const Json*>& files);

}  // namespace toolsweep
