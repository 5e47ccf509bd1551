#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coordinator/phases/progress.h"
#include "support/files.h"
#include "support/json_fwd.h"

namespace toolsweep {

struct CheckFailure {
  std::string command;
  std::string output;
};

bool HasChecks(const Json& app);

/// Runs the app's typecheck and its build, as far as it has them.
std::vector<CheckFailure> CheckApp(const fs::path& root, const Json& app, Progress& progress);

/// What is wrong in `after` that was not in `before`: a command that passed then, or an error
/// message that is new apart from its numbers.
std::optional<std::string> FindNewFailure(const std::vector<CheckFailure>& before,
                                          const std::vector<CheckFailure>& after);

std::string Describe(const CheckFailure& failure);

}  // namespace toolsweep
