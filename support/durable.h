#pragma once

#include <filesystem>
#include <vector>

// What PublishFile is to writing, for the other changes to a disk: once one of these has returned,
// a loss of power does not undo it.

namespace toolsweep {

void SyncFolder(const std::filesystem::path& folder);

/// With those above it. `folder` is absolute.
void CreateFoldersDurably(const std::filesystem::path& folder);

/// Removes files, or folders with all that they hold. One that is not there is no error.
void RemoveDurably(const std::vector<std::filesystem::path>& paths);

}  // namespace toolsweep
