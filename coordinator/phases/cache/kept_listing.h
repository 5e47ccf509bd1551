#pragma once

#include <future>
#include <optional>
#include <stop_token>

#include "coordinator/phases/repository.h"
#include "support/stamp.h"
#include "support/text_map.h"

namespace toolsweep {

/// Spares a `git status`, which reads every folder and looks at every file, for as long as no
/// folder has gained or lost an entry and git's index and rules are untouched.
class KeptListing {
 public:
  /// Make it before the snapshot that it is to keep is taken. `git` is null without git.
  KeptListing(fs::path root, const Git* git) : root_(std::move(root)), git_(git), stamper_(root_) {}

  /// The snapshot has no `dirty` files, whatever the work tree holds.
  std::optional<Snapshot> Recall() const;

  /// Starts on the work of Keep, for the core that is idle while git takes the snapshot.
  void ReadAhead();

  /// Follows ReadAhead. Does nothing for a checkout that is in parts or is being changed.
  void Keep(const Snapshot& snapshot);

 private:
  struct FolderEntries {
    std::uint64_t hash = 1;
    std::vector<std::string> folders;
    bool has_ignore_rules = false;
  };

  FolderEntries ReadFolder(std::string_view path) const;

  fs::path root_;
  const Git* git_;
  Stamper stamper_;
  std::stop_source end_of_reading_ahead_;
  std::future<TextMap<FolderEntries>> read_ahead_;
};

}  // namespace toolsweep
