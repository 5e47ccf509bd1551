#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace toolsweep {

/// All lists are sorted.
struct GitStatus {
  /// On disk and not ignored, whether tracked or not.
  std::vector<std::string> files;
  /// Changed, staged, deleted or untracked, even where git was told to look away.
  std::vector<std::string> dirty;
  /// Files, and folders with a final slash, that a sparse checkout leaves out.
  std::vector<std::string> left_out;
  std::vector<std::string> submodules;
};

/// The git command, which unlike libgit2 understands every repository layout and runs the user's
/// hooks and signing. Paths are relative to the root, which may be a sub-folder of the work tree.
/// Every failure throws: none is ever taken for "no git" or "clean".
class Git {
 public:
  /// Empty if `root` is in no repository, or in a folder that its work tree ignores. Throws an
  /// InputError that names the cause if there is a repository that we cannot work in.
  static std::optional<Git> Open(const std::filesystem::path& root);

  /// Empty before the first commit.
  std::optional<std::string> Head() const;
  /// Empty if this clone has no such commit.
  std::optional<std::string> Resolve(const std::string& revision) const;

  /// Of these files and folders.
  GitStatus Status(const std::vector<std::string>& paths = {"."}) const;

  /// What the index lists, whether or not it is on disk.
  std::vector<std::string> Tracked() const;

  /// Staged paths of the whole work tree, since a commit would take them all.
  std::vector<std::string> Staged() const;

  std::vector<std::string> Ignored(const std::vector<std::string>& paths) const;

  /// The index, and the settings and rules outside the root, on which it depends which files Status
  /// lists. Their paths are absolute, and some may not exist.
  std::vector<std::string> FilesBehindListing() const;

  /// Throws in the middle of a merge, a rebase or the like. Neither HEAD nor the files are then
  /// what the user means to keep, and a commit would become a part of it.
  void RequireNoOperation() const;

  /// Paths that differ from `commit` in the work tree or the index, and untracked ones. Sorted.
  std::vector<std::string> ChangedSince(const std::string& commit) const;

  /// Those of the files that the commit has, as they would be checked out.
  std::map<std::string, std::string> FilesAt(const std::string& commit,
                                             const std::vector<std::string>& paths) const;

  /// As it would be checked out, or empty if the index does not have it.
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
  Git(std::filesystem::path root, std::string prefix, std::filesystem::path git_folder);

  std::filesystem::path root_;
  std::string prefix_;
  std::filesystem::path git_folder_;
};

}  // namespace toolsweep
