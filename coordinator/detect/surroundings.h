#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"

// What the list of files cannot tell: ignored files, and the checkout around a run that was
// started in a sub-folder.

namespace toolsweep {

bool IsOnDisk(const FileIndex& files, std::string_view path);

/// `folder` and each folder above it, up to the root of the run, and on to the top of the git
/// checkout ("..", "../..") if the root lies inside one.
std::vector<std::string> FoldersUpToCheckout(const FileIndex& files, std::string_view folder);

}  // namespace toolsweep
