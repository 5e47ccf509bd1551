#pragma once

#include <string>
#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

std::vector<Json*> ToolsToWithdraw(Manifest& manifest);

/// Takes these tools out of the code and rejects them, in any phase. Names those that were there.
std::vector<std::string> RemoveTools(Run& run, const std::vector<std::string>& ids);

/// Takes out of the code the tools that may not stay there. That does not wait for the gate.
void WithdrawTools(Run& run);

}  // namespace toolsweep
