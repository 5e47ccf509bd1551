// A tree as bytes, for other workers on this machine and for later runs.
#pragma once

#include <string>
#include <string_view>

#include "support/shared_store.h"
#include "worker/syntax/tree.h"

namespace toolsweep {

/// Where the trees of one checkout are kept.
SharedStore TreeStoreOf(const fs::path& root);

/// For a tree without a problem. Texts that are slices of `source` are kept as offsets into it.
std::string PackTree(const Tree& tree, std::string_view source);

/// `packed` comes from PackTree, in this build and for the same source. `tree` is still empty.
void UnpackTree(std::string_view packed, std::string_view source, Tree& tree);

}  // namespace toolsweep
