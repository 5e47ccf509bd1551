// $XDG_CACHE_HOME/toolsweep. What lies there only saves time, so nothing here throws or syncs: an
// entry that is missing, torn or cannot be written is simply not there.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace toolsweep {

/// Empty if the user has no home.
std::filesystem::path CacheFolder();

/// Makes the folders for `name`, which is relative to the cache's, and gives its path. Empty if the
/// user has no home.
std::filesystem::path PrepareCacheEntry(const std::filesystem::path& name);

/// Differs between any two builds of toolsweep, whose analyses may differ.
std::uint64_t EditionOfProgram();

void KeepInCache(const std::filesystem::path& name, std::string_view bytes);
/// For an entry that is too large to be joined first. Returns its HashHex.
std::string KeepPiecesInCache(const std::filesystem::path& name,
                              std::span<const std::string_view> pieces);
std::optional<std::string> ReadFromCache(const std::filesystem::path& name);

/// Deletes the entries below `folder` that were written over 30 days ago.
void PruneCache(const std::filesystem::path& folder);

}  // namespace toolsweep
