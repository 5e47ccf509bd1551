#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shards/state_dir.h"
#include "support/error.h"

namespace toolsweep {

/// A file is no longer as it was when its changes were worked out.
class StalePlan : public Error {
 public:
  explicit StalePlan(const std::string& path)
      : Error("{} keeps changing while toolsweep is editing it. Run again", path) {}
};

/// Changes to the work tree, gathered in memory and applied so that they can be taken back, even
/// by a later process.
class ChangeSet {
 public:
  explicit ChangeSet(StateDir& state) : state_(state) {}

  /// As it will be. Empty if there will be no such file.
  const std::optional<std::string>& Content(const std::string& path) { return Open(path).after; }
  void Set(const std::string& path, std::optional<std::string> content);

  /// Of the files that will differ. Sorted.
  std::vector<std::string> Paths() const;

  /// The changes as `git apply` takes them, with `prefix` before each path.
  std::string Patch(std::string_view prefix) const;

  /// Copies the files aside. The result must be in a saved manifest before Apply.
  Json Prepare() const;
  /// Throws a StalePlan at the first file that has changed since it was read.
  void Apply() const;

  /// Restores the files of a prepared change set, but none that someone has changed since, and
  /// names those.
  static std::vector<std::string> Revert(StateDir& state, const Json& prepared);

  /// Where the version of a file is kept that its batch is to commit.
  static fs::path CommitCopy(StateDir& state, const std::string& path);

  /// Deletes the copies.
  static void Forget(StateDir& state);

 private:
  struct File {
    std::optional<std::string> before;
    std::optional<std::string> after;
  };

  File& Open(const std::string& path);

  StateDir& state_;
  std::map<std::string, File> files_;
};

}  // namespace toolsweep
