#pragma once

#include <map>
#include <optional>
#include <string>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// A version is missing where the file is, or is no plain file.
struct FileChange {
  std::optional<std::string> before;
  std::optional<std::string> after;
};

using FileChanges = std::map<std::string, FileChange>;

/// A temporary copy of the repository's files and the manifest. It has no link, nothing of git's
/// and nothing that git ignores, so no path in it leads to the real work tree or to local secrets.
class WorkCopy {
 public:
  explicit WorkCopy(Run& run);

  const fs::path& root() const { return folder_.path(); }

  /// Leaves out what programs drop where they work: new files that are hidden or that git ignores.
  /// Throws an Error if an original has changed meanwhile.
  FileChanges Changes() const;

 private:
  std::vector<std::string> NewFiles() const;

  Run& run_;
  TempDir folder_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace toolsweep
