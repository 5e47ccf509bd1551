#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace toolsweep {

struct GitStatus {
  std::vector<std::string> dirty;  ///< Changed, staged, deleted or untracked. Sorted.
  std::vector<std::string> untracked;
  std::vector<std::string> deleted;
};

struct TrackedFiles {
  std::vector<std::string> files;  ///< Without those that a sparse checkout leaves out.
  std::vector<std::string> submodules;
};

/// The git command, which unlike libgit2 understands every repository layout and runs the user's
/// hooks and signing. Paths are relative to the root, which may be a sub-folder of the work tree.
/// Every failure throws: none is ever taken for "no git" or "clean".
class Git {
 public:
  /// Empty if `root` is in no work tree, or in a folder that its work tree ignores.
  static std::optional<Git> Open(const std::filesystem::path& root);

  /// Empty before the first commit.
  std::optional<std::string> Head() const { return Resolve("HEAD"); }
  std::optional<std::string> Resolve(const std::string& revision) const;

  TrackedFiles Tracked() const;
  /// Of these files and folders.
  GitStatus Status(const std::vector<std::string>& paths = {"."}) const;

  /// Staged paths of the whole work tree, since a commit would take them all.
  std::vector<std::string> Staged() const;

  std::vector<std::string> Ignored(const std::vector<std::string>& paths) const;

  /// "merge", "rebase" and the like: what the next commit would become a part of.
  std::optional<std::string> OperationInProgress() const;

  /// Paths that differ from `commit` in the work tree or the index, and untracked ones. Sorted.
  std::vector<std::string> ChangedSince(const std::string& commit) const;

  /// The file as it would be checked out, or empty if the commit does not have it.
  std::optional<std::string> FileAt(const std::string& commit, const std::string& path) const;

  /// Likewise from the index.
  std::optional<std::string> StagedFile(const std::string& path) const;

  /// The newest commit after `since` with exactly this subject.
  std::optional<std::string> FindCommit(const std::string& subject,
                                        const std::optional<std::string>& since) const;

  /// Stages exactly `paths`, and commits them unless none has changed. For a path in `versions`,
  /// that file's content is staged instead of the work tree's. If the commit fails, all are
  /// unstaged again.
  bool Commit(const std::vector<std::string>& paths, const std::string& message,
              const std::map<std::string, std::filesystem::path>& versions = {}) const;

  /// Whether some file of the commit holds this text.
  bool Mentions(const std::string& commit, const std::string& text) const;

  /// From the top of the work tree to the root: empty, or ending in a slash.
  const std::string& prefix() const { return prefix_; }

 private:
  Git(std::filesystem::path root, std::string prefix);

  std::string Output(std::vector<std::string> arguments) const;
  std::vector<std::string> Records(std::vector<std::string> arguments) const;
  void StageVersion(const std::string& path, const std::filesystem::path& version) const;

  std::filesystem::path root_;
  std::string prefix_;
};

}  // namespace toolsweep
