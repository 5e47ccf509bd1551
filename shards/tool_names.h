#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

inline constexpr std::size_t kMaxToolIdLength = 30;

/// What a browser accepts as a tool's name, and a sentence that says so.
bool IsWebMcpName(const std::string& name);
inline constexpr std::string_view kWebMcpNameRule =
    "a browser accepts only ids of letters, digits, `_`, `.` and `-`";

/// Hands out ids that are unique in the manifest.
class ToolNames {
 public:
  void Reserve(const std::string& id, const std::string& app);

  /// The best of the tool's `candidateIds` that is free in its app, else its id with a word
  /// from its area, file or description. If another app has that name,
  /// the app's own is appended: the same action in two apps should read the same.
  /// `tool` must outlive this object.
  std::string Claim(const Json& tool, const std::string& app);

 private:
  std::optional<std::string> TakeFirstFree(const std::vector<std::string>& candidates,
                                           const Json& tool, const std::string& app);

  std::unordered_set<std::string> taken_;
  std::set<std::pair<std::string, std::string>> taken_in_app_;
  /// The first tool that wanted each id in each app.
  std::map<std::pair<std::string, std::string>, const Json*> holders_;
};

}  // namespace toolsweep
