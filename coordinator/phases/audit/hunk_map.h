#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "shards/manifest.h"
#include "support/diff.h"

namespace toolsweep {

bool ChangesOnlyLayout(const Hunk& hunk);

/// True if one of `hunks` removes and adds the same text, wherever.
bool HasSameChange(const std::vector<Hunk>& hunks, const Hunk& hunk);

/// Says which tool or setup step accounts for a change, from what the manifest has recorded.
class HunkMap {
 public:
  explicit HunkMap(const Manifest& manifest);

  /// Who accounts for every change in this file: the owners of a file that we generated, or of
  /// one that another program changed without recording how.
  const std::vector<std::string>* OwnersOfFile(const std::string& path) const;

  /// Whose insertions make up all of this hunk. Empty if it holds anything else. Layout and quotes
  /// do not count, since a commit hook may have run a formatter.
  std::vector<std::string> OwnersOfHunk(const std::string& path, const Hunk& hunk) const;

  /// The hunks that our insertions and removals alone would make. A diff may cut a tag that was
  /// broken into lines into several hunks, of which only one holds the marker.
  std::vector<Hunk> OwnHunks(const std::string& path, const std::string& before,
                             const std::string& now) const;

  std::vector<std::string> OwnersOfInsertions(const std::string& path) const;

  /// Who inserted something that `content` lacks, and should have.
  std::vector<std::string> OwnersOfLostEdits(const std::string& path,
                                             const std::string& content) const;

  /// False for a file that only the setup has edited, which may go when its tools have gone.
  bool IsNeededByATool(const std::string& path) const;

  /// Every file that the manifest names as a source, an edit or a part of the setup. Sorted.
  std::vector<std::string> NamedFiles() const { return {named_.begin(), named_.end()}; }

 private:
  struct Insertion {
    std::string owner;
    Json edit;
    std::string text;  ///< Without layout.
    bool current;      ///< False if we have taken it out again.
  };

  void AddEdits(const std::string& owner, const Json& edits, bool current);
  const std::vector<Insertion>& InsertionsAt(const std::string& path) const;

  std::map<std::string, std::vector<Insertion>> insertions_;
  std::map<std::string, std::vector<std::string>> whole_files_;
  std::set<std::string> named_;
};

}  // namespace toolsweep
