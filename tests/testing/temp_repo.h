#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/file_index.h"
#include "support/files.h"

namespace toolsweep {

using FileMap = std::map<std::string, std::string>;

/// A real temporary folder holding the given files.
class TempRepo {
 public:
  explicit TempRepo(const FileMap& files = {});

  const fs::path& root() const { return folder_.path(); }
  void Write(std::string_view path, std::string_view content) const;
  std::string Read(std::string_view path) const { return ReadFile(root() / path); }
  bool Has(std::string_view path) const { return fs::exists(root() / path); }
  FileIndex Index() const { return FileIndex::Walk(root()); }

  /// Runs a shell line in the folder and gives its output. Throws if it fails.
  std::string Shell(const std::string& line) const;

  /// Makes the folder a git repository if it is none yet, and commits all that it holds.
  void CommitAll() const;

 private:
  TempDir folder_;
};

}  // namespace toolsweep
