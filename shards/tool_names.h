#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>

#include "support/json_fwd.h"

namespace toolsweep {

inline constexpr std::size_t kMaxToolIdLength = 30;

/// Hands out ids that are unique in the manifest.
class ToolNames {
 public:
  void Reserve(const std::string& id, const std::string& app);

  /// The best of the tool's `candidateIds` that is free in its app. If another app has that name,
  /// the app's own is appended: the same action in two apps should read the same.
  std::string Claim(const Json& tool, const std::string& app);

 private:
  std::unordered_set<std::string> taken_;
  std::set<std::pair<std::string, std::string>> taken_in_app_;
};

}  // namespace toolsweep
