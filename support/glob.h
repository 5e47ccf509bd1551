// Globs over paths. `*`, `?` and `[a-z]` stay inside one name, and `**` stands for any folders. A
// name that is spelt out matches itself, even if it holds brackets, as `[id]` does.
#pragma once

#include <string_view>

namespace toolsweep {

bool MatchesGlob(std::string_view glob, std::string_view path);

/// True if the glob matches the path or a folder above it.
bool GlobCovers(std::string_view glob, std::string_view path);

/// True if it covers the folder, or could match something inside it.
bool GlobReaches(std::string_view glob, std::string_view folder);

}  // namespace toolsweep
