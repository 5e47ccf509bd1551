#pragma once

#include <string>
#include <vector>

namespace toolsweep {

/// What has been found out about one tool. It is filled in as the checks go, so that it still says
/// what was written when one of them throws.
struct ToolReport {
  std::string outcome = "blocked";  ///< Or "passed", "absent" or "failed".
  std::string place;
  std::vector<std::string> passed;
  std::string check = "registration";  ///< The one under way, and so the one that failed.
  std::string detail;                  ///< Why it failed or is blocked.
  bool wrote = false;
  std::string left_behind;
};

}  // namespace toolsweep
