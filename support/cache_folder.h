// $XDG_CACHE_HOME/toolsweep. What lies there only saves time, so nothing here throws or syncs: an
// entry that is missing, torn or cannot be written is simply not there.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace toolsweep {

/// Empty if the user has no home.
std::filesystem::path CacheFolder();

/// `name` is relative to the folder.
void KeepInCache(const std::filesystem::path& name, std::string_view bytes);
std::optional<std::string> ReadFromCache(const std::filesystem::path& name);

/// Deletes the entries below `folder` that were written over 30 days ago.
void PruneCache(const std::filesystem::path& folder);

}  // namespace toolsweep
