#include <cstdlib>

#include "support/error.h"
#include "support/git.h"
#include "support/git/command.h"
#include "support/path_spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsGitFolder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / "HEAD", unreadable) &&
         fs::is_directory(folder / "objects", unreadable) &&
         fs::is_directory(folder / "refs", unreadable);
}

/// The nearest folder with a `.git` of any kind. We look for ourselves, since git passes over one
/// that is damaged, and says the same of that as of a plain folder.
std::optional<fs::path> FindTopOfWorkTree(const fs::path& root) {
  for (fs::path folder = root;; folder = folder.parent_path()) {
    if (fs::exists(fs::symlink_status(folder / ".git"))) return folder;
    if (IsGitFolder(folder)) {
      throw InputError(
          "{} is a bare repository or git's own folder, so it has no files to work on. Run "
          "toolsweep in a clone or a worktree of it",
          folder.string());
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

/// A work tree that only the environment describes would pass for a plain folder.
void RefuseDetachedWorkTree(const fs::path& root) {
  const char* git_folder = std::getenv("GIT_DIR");
  if (git_folder == nullptr) return;
  const char* named = std::getenv("GIT_WORK_TREE");
  const fs::path top = fs::weakly_canonical(fs::absolute(named != nullptr ? named : "."));
  if (*root.lexically_relative(top).begin() == "..") return;
  throw InputError(
      "GIT_DIR makes {0} a work tree of {1}, but it has no .git. Give it a file of that name that "
      "holds `gitdir: {1}`, or unset GIT_DIR",
      top.string(), fs::absolute(git_folder).string());
}

/// Git's own folder for the work tree at `top`, once git agrees that this is one.
fs::path FindGitFolder(const fs::path& root, const fs::path& top) {
  if (!FindOnPath("git")) {
    throw InputError("{} is a git repository, but git is not on PATH. Install it", top.string());
  }
  std::string answer;
  try {
    answer = GitOutput(root, {"rev-parse", "--show-toplevel", "--absolute-git-dir"});
  } catch (const Error& error) {
    if (!Contains(error.what(), "must be run in a work tree")) throw InputError("{}", error.what());
    throw InputError(
        "{} is a bare repository, since core.bare is set. Run toolsweep in a worktree of it",
        top.string());
  }
  const std::string expected = top.string() + '\n';
  if (!answer.starts_with(expected)) {
    throw InputError(
        "{} is damaged, or its core.worktree is set: git takes {} for the work tree. Repair it, "
        "or remove it",
        (top / ".git").string(), answer.substr(0, answer.find('\n')));
  }
  return answer.substr(expected.size(), answer.size() - expected.size() - 1);
}

}  // namespace

Git::Git(fs::path root, std::string prefix, fs::path git_folder)
    : root_(std::move(root)), prefix_(std::move(prefix)), git_folder_(std::move(git_folder)) {}

std::optional<Git> Git::Open(const fs::path& root) {
  const fs::path folder = fs::canonical(root);
  const std::optional<fs::path> top = FindTopOfWorkTree(folder);
  if (!top) {
    RefuseDetachedWorkTree(folder);
    return std::nullopt;
  }
  const fs::path git_folder = FindGitFolder(folder, *top);
  if (folder == *top) return Git(folder, "", git_folder);
  if (AskGit(folder, {"check-ignore", "-q", "."}).ok()) return std::nullopt;
  return Git(folder, PathText(folder.lexically_relative(*top).native()) + '/', git_folder);
}

void Git::RequireNoOperation() const {
  const bool has_reftable = fs::exists(git_folder_ / "reftable");
  for (const auto& [sign, operation] :
       {std::pair<std::string, const char*>("rebase-merge", "rebase"),
        {"rebase-apply/applying", "`git am`"},
        {"rebase-apply", "rebase"},
        {"MERGE_HEAD", "merge"},
        {"CHERRY_PICK_HEAD", "cherry-pick"},
        {"REVERT_HEAD", "revert"},
        {"sequencer", "cherry-pick or revert"},
        {"BISECT_LOG", "bisection"}}) {
    const bool is_in_table = has_reftable && (sign == "CHERRY_PICK_HEAD" || sign == "REVERT_HEAD");
    if (is_in_table ? Resolve(sign).has_value() : fs::exists(git_folder_ / sign)) {
      throw Error("a {} is in progress. Finish or abort it, then run again", operation);
    }
  }
}

}  // namespace toolsweep
