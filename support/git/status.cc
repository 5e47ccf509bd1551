#include <algorithm>
#include <future>
#include <set>

#include "support/git.h"
#include "support/git/command.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Tells which files of a sparse checkout are there, with one look at each folder that is not.
class PresenceOnDisk {
 public:
  explicit PresenceOnDisk(const fs::path& root) : root_(root) {}

  bool HasFile(const std::string& path) {
    if (path.ends_with('/') || (!missing_.empty() && IsWithin(path, missing_))) return false;
    if (Exists(path)) return true;
    for (std::string_view up = DirName(path); !up.empty() && !Exists(up); up = DirName(up)) {
      missing_ = up;
    }
    return false;
  }

 private:
  bool Exists(std::string_view path) const {
    return fs::exists(fs::symlink_status(root_ / PathBytes(path)));
  }

  const fs::path& root_;
  std::string missing_;
};

/// People hide local edits from `git status` with --assume-unchanged and --skip-worktree.
void AddHiddenChanges(const fs::path& root, const std::string& prefix,
                      const std::vector<IndexEntry>& hidden, GitStatus& status) {
  if (hidden.empty()) return;
  std::string names;
  for (const IndexEntry& entry : hidden) {
    const std::string escaped =
        ReplaceAll(ReplaceAll(prefix + entry.path, "\\", "\\\\"), "\"", "\\\"");
    names.append("\"").append(PathBytes(ReplaceAll(escaped, "\n", "\\n"))).append("\"\n");
  }
  const std::string output = GitOutput(root, {"hash-object", "--stdin-paths"}, names);
  const std::vector<std::string_view> objects = Split(output, '\n');
  for (std::size_t i = 0; i < hidden.size(); ++i) {
    if (objects.at(i) != hidden[i].object) status.dirty.push_back(hidden[i].path);
  }
}

}  // namespace

GitStatus Git::Status(const std::vector<std::string>& paths) const {
  GitStatus status;
  if (paths.empty()) return status;
  std::future<std::string> index = std::async(std::launch::async, ListIndex, root_, paths);
  const std::string changes = GitOutput(
      root_, WithLiteralPaths(
                 {"status", "-z", "--porcelain", "--untracked-files=all", "--no-renames"}, paths));
  std::set<std::string> deleted;
  std::vector<std::string> untracked;
  // Each record is "XY <path>", with the path from the top of the work tree.
  for (std::string_view record : Split(changes, '\0')) {
    const std::string path = PathText(record.substr(3)).substr(prefix_.size());
    status.dirty.push_back(path);
    if (record[1] == '?' && !path.ends_with('/')) untracked.push_back(path);
    if (record[1] == 'D' && record[0] != 'U') deleted.insert(path);
  }

  const std::string listing = index.get();
  PresenceOnDisk disk(root_);
  std::vector<IndexEntry> hidden;
  for (IndexEntry& entry : IndexEntries(listing)) {
    const bool is_hidden = entry.skips_work_tree || entry.assumed_unchanged;
    if (is_hidden && !disk.HasFile(entry.path)) {
      (entry.skips_work_tree ? status.left_out : status.dirty).push_back(std::move(entry.path));
    } else if (entry.mode == "160000") {
      status.submodules.push_back(std::move(entry.path));
    } else if (!deleted.contains(entry.path)) {
      if (is_hidden && entry.mode.starts_with("100")) hidden.push_back(entry);
      status.files.push_back(std::move(entry.path));
    }
  }
  AddHiddenChanges(root_, prefix_, hidden, status);

  SortUniquePaths(status.files);
  SortUniquePaths(untracked);
  const auto first_untracked =
      status.files.insert(status.files.end(), untracked.begin(), untracked.end());
  std::inplace_merge(status.files.begin(), first_untracked, status.files.end());
  for (auto* list : {&status.dirty, &status.left_out, &status.submodules}) SortUniquePaths(*list);
  return status;
}

std::vector<std::string> Git::Tracked() const {
  return PathsInGitOutput(GitOutput(root_, {"ls-files", "-z", "--sparse"}));
}

std::vector<std::string> Git::Staged() const {
  std::vector<std::string> paths =
      PathsInGitOutput(GitOutput(root_, {"diff", "-z", "--cached", "--name-only", "--no-renames",
                                         "--no-relative", "--ignore-submodules=none"}));
  for (std::string& path : paths) path = JoinPath("", RelativePath(prefix_, path));
  return paths;
}

std::vector<std::string> Git::Ignored(const std::vector<std::string>& paths) const {
  if (paths.empty()) return {};
  std::string names;
  // The dot keeps a name that starts with a colon from being read as a pattern.
  for (const std::string& path : paths) names.append("./").append(PathBytes(path)).push_back('\0');
  std::vector<std::string> ignored =
      PathsInGitOutput(AskGit(root_, {"check-ignore", "-z", "--stdin"}, names).out);
  for (std::string& path : ignored) path.erase(0, 2);
  return ignored;
}

std::vector<std::string> Git::ChangedSince(const std::string& commit) const {
  std::vector<std::string> paths = Status().dirty;
  if (std::optional<std::string> base = Resolve(commit)) {
    const std::string committed = GitOutput(
        root_, {"diff", "-z", "--name-only", "--no-renames", "--relative", *base, "HEAD", "--"});
    for (std::string& path : PathsInGitOutput(committed)) paths.push_back(std::move(path));
  }
  SortUniquePaths(paths);
  return paths;
}

}  // namespace toolsweep
