#pragma once

#include <optional>
#include <string_view>

#include "support/file_index.h"

namespace toolsweep {

/// The port on which a command line, run in `folder`, serves pages: from its flags, the server's
/// configuration or source, or the server's default. Empty if it starts no server that we know.
std::optional<int> PortServedBy(const FileIndex& files, std::string_view folder,
                                std::string_view line);

/// The port that the object literal or JSON text `options` sets.
std::optional<int> PortOption(std::string_view options);

}  // namespace toolsweep
