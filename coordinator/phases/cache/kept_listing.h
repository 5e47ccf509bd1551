#pragma once

#include <optional>

#include "coordinator/phases/repository.h"
#include "support/stamp.h"

namespace toolsweep {

/// Spares a `git status`, which reads every folder and looks at every file, for as long as no
/// folder has gained or lost an entry and git's index and rules are untouched.
class KeptListing {
 public:
  /// Make it before the snapshot that it is to keep is taken. `git` is null without git.
  KeptListing(fs::path root, const Git* git) : root_(std::move(root)), git_(git), stamper_(root_) {}

  /// The snapshot has no `dirty` files, whatever the work tree holds.
  std::optional<Snapshot> Recall() const;

  /// Does nothing for a checkout that is in parts or is being changed.
  void Keep(const Snapshot& snapshot) const;

 private:
  fs::path root_;
  const Git* git_;
  Stamper stamper_;
};

}  // namespace toolsweep
