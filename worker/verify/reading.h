#pragma once

#include <string>
#include <vector>

#include "support/json.h"

namespace toolsweep {

/// Whether the tool answers with what the page shows, and operates nothing.
bool OnlyReads(const Json& tool);

/// Throws CheckFailed unless a reading tool's `answer` holds the page's own words. `before` and
/// `after` are the texts of the elements that it reads, as the verifier saw them around the call.
void CheckReading(const Json& tool, const Json& answer, const std::vector<std::string>& before,
                  const std::vector<std::string>& after);

}  // namespace toolsweep
