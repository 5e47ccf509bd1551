// What the reports and the review page both say about one tool.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// "POST /api/tickets, localStorage.setItem".
std::string DescribeEffects(const Json& tool);

/// Null is "signed out".
std::string NameOfRole(const Json& role);

/// The names of a list of roles, with commas.
std::string RolesAt(const Json& object, std::string_view key);

struct RoleResult {
  enum class Outcome { kPassed, kAbsent, kFailed };

  std::string role;
  Outcome outcome;
  std::vector<std::string> checks;    ///< Those that passed, or the one that failed.
  std::vector<std::string> unproven;  ///< Sentences on what a pass could not show.
};

std::string_view OutcomeName(RoleResult::Outcome outcome);

/// What the last verification saw for each role that it got to.
std::vector<RoleResult> ResultsByRole(const Json& tool);

struct Screenshot {
  std::string path;  ///< From `.webmcpify/`.
  std::string type;
  std::string bytes;
};

/// Of the tool's last failure. Whatever the manifest names, only a picture that lies in
/// `.webmcpify/evidence/` is read.
std::optional<Screenshot> ReadScreenshot(const fs::path& root, const Json& tool);

}  // namespace toolsweep
