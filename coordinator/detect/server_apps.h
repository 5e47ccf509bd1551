// Apps whose server renders their pages.
#pragma once

#include <optional>
#include <vector>

#include "coordinator/detect/commands.h"

namespace toolsweep {

/// Those with a template in which a person can do something. The entry is the base layout.
std::vector<AppFolder> FindServerApps(const FileIndex& files);

/// Nothing for an app that a package's script starts.
std::optional<AppCommands> CommandsOfServerApp(const FileIndex& files, const AppFolder& app);

}  // namespace toolsweep
