#pragma once

#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// What differs between two versions of a tool's contract, in words: "it was read-only and is now
/// server; it now takes `note`".
std::string DescribeContractChange(const Json& then, const Json& now);

}  // namespace toolsweep
