#pragma once

#include <string>

#include "cli/subcommand.h"

namespace toolsweep {

std::string ProgramHelp();
std::string CommandHelp(const Subcommand& command);

}  // namespace toolsweep
