#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shards/diagnosis.h"
#include "support/json.h"

namespace toolsweep {

/// What has been found out about one tool. It is filled in as the checks go, so that it still says
/// what was written when one of them throws.
struct ToolReport {
  bool done = false;
  std::string outcome = "blocked";  ///< Or "passed", "absent" or "failed".
  std::string place;
  std::vector<std::string> passed;
  std::vector<std::string> unproven;   ///< What the app gives no means to show.
  std::string check = "registration";  ///< The one under way, and so the one that failed.
  std::optional<Diagnosis> diagnosis;  ///< Why it failed or is blocked.
  std::string detail;
  Json evidence = Json::object();  ///< More members for the result's `failure`.
  bool wrote = false;
  std::string left_behind;

  void Pass() { passed.push_back(check); }
};

}  // namespace toolsweep
