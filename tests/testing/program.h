#pragma once

#include <string>
#include <vector>

#include "support/process.h"

namespace toolsweep {

/// The toolsweep binary of the build that this test belongs to.
fs::path ToolsweepProgram();

/// The top of toolsweep's own checkout.
fs::path SourceFolder();

Command ToolsweepCommand(const fs::path& folder, std::vector<std::string> arguments);
CommandResult Toolsweep(const fs::path& folder, std::vector<std::string> arguments);

}  // namespace toolsweep
