#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"
#include "support/file_index.h"

namespace toolsweep {

/// The repository as it stands.
struct Snapshot {
  FileIndex files;  ///< Tracked and untracked, never ignored ones.
  std::vector<std::string> dirty;
  /// Their files are among `files`, since apps import from them, but are never edited.
  std::vector<std::string> submodules;
  /// A sentence on each part of the repository that is not covered, or not fully.
  std::vector<std::string> gaps;
};

/// `git` is null without git.
Snapshot SnapshotOf(const fs::path& root, const Git* git);
/// Both throw in the middle of a merge or the like.
void RequireRestingCheckout(Run& run);
Snapshot TakeSnapshot(Run& run);

inline constexpr std::string_view kDeletedFile = "deleted";

/// What `pipeline.written` records of a file: the hash of its content, or kDeletedFile.
std::string StateOfFile(Run& run, const std::string& path);

/// True if we wrote the file last and it holds no uncommitted work of anyone else.
bool IsAsWeWroteIt(Run& run, const std::string& path);

/// Nothing for a link, a folder, a huge file, or a path that leads outside the repository.
std::optional<std::string> ReadPlainFile(Run& run, const std::string& path);

bool IsStatePath(const std::string& path);

/// Saves a version of a file in `.webmcpify/replaced/`, and says where.
std::string KeepCopy(Run& run, const std::string& path, const std::string& content);

/// Copies a file that we are about to generate anew into `.webmcpify/replaced/`, and says so.
void KeepCopyBeforeReplacing(Run& run, const std::string& path);

}  // namespace toolsweep
