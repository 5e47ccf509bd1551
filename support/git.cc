#include "support/git.h"

#include <unistd.h>

#include <algorithm>

#include "support/error.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

// Long, because a commit waits for hooks and for a passphrase.
constexpr std::chrono::minutes kGitTimeLimit{30};

CommandResult TryGit(const fs::path& root, std::vector<std::string> arguments) {
  // A commit runs hooks, which must end with us unless signing may need the terminal. All other
  // commands end by themselves in a moment.
  const bool foreground = arguments.front() != "commit" || isatty(STDERR_FILENO) != 0;
  // Without optional locks, reading the status does not rewrite the index.
  arguments.insert(arguments.begin(), {"git", "--no-optional-locks"});
  return RunCommand({.arguments = std::move(arguments), .folder = root, .foreground = foreground},
                    kGitTimeLimit);
}

bool HasGitFolderAbove(fs::path folder) {
  while (!fs::exists(folder / ".git")) {
    if (folder == folder.parent_path()) return false;
    folder = folder.parent_path();
  }
  return true;
}

/// Route folders have names such as `[id]`, which git would read as patterns.
std::vector<std::string> WithLiteralPaths(std::vector<std::string> arguments,
                                          const std::vector<std::string>& paths) {
  arguments.emplace_back("--");
  for (const std::string& path : paths) arguments.push_back(":(literal)" + path);
  return arguments;
}

void SortUniquePaths(std::vector<std::string>& paths) {
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

}  // namespace

Git::Git(fs::path root, std::string prefix) : root_(std::move(root)), prefix_(std::move(prefix)) {}

std::optional<Git> Git::Open(const fs::path& root) {
  if (!HasGitFolderAbove(fs::canonical(root))) return std::nullopt;
  Git git(root, "");
  git.prefix_ = git.Output({"rev-parse", "--show-prefix"});
  git.prefix_.pop_back();
  if (!git.prefix_.empty() && TryGit(root, {"check-ignore", "-q", "."}).ok()) return std::nullopt;
  return git;
}

std::string Git::Output(std::vector<std::string> arguments) const {
  const std::string verb = arguments.front();
  CommandResult result = TryGit(root_, std::move(arguments));
  if (!result.ok()) {
    throw Error("git {} failed in {}:\n{}", verb, root_.string(),
                result.timed_out ? "it did not finish" : LastLines(result.out + result.err, 20));
  }
  return std::move(result.out);
}

std::vector<std::string> Git::Records(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin() + 1, "-z");
  const std::string output = Output(std::move(arguments));
  const std::vector<std::string_view> records = Split(output, '\0');
  return {records.begin(), records.end()};
}

std::optional<std::string> Git::Resolve(const std::string& revision) const {
  CommandResult result =
      TryGit(root_, {"rev-parse", "-q", "--verify", "--end-of-options", revision + "^{commit}"});
  if (result.ok()) return std::string(Trim(result.out));
  if (result.status == 1) return std::nullopt;
  throw Error("git rev-parse failed in {}:\n{}", root_.string(), LastLines(result.err, 20));
}

TrackedFiles Git::Tracked() const {
  TrackedFiles tracked;
  const std::string output = Output({"ls-files", "-z", "-t", "--stage"});
  // Each record is "<tag> <mode> <object> <stage>\t<path>".
  for (std::string_view record : Split(output, '\0')) {
    if (record.starts_with('S')) continue;
    auto& list = record.substr(2).starts_with("160000") ? tracked.submodules : tracked.files;
    list.emplace_back(record.substr(record.find('\t') + 1));
  }
  return tracked;
}

GitStatus Git::Status(const std::vector<std::string>& paths) const {
  GitStatus status;
  if (paths.empty()) return status;
  // Each record is "XY <path>", with the path from the top of the work tree.
  for (const std::string& record : Records(WithLiteralPaths(
           {"status", "--porcelain", "--untracked-files=all", "--no-renames"}, paths))) {
    const std::string path = record.substr(3 + prefix_.size());
    status.dirty.push_back(path);
    if (record[1] == '?' && !path.ends_with('/')) status.untracked.push_back(path);
    if (record[1] == 'D') status.deleted.push_back(path);
  }
  SortUniquePaths(status.dirty);
  return status;
}

std::vector<std::string> Git::Staged() const {
  std::vector<std::string> paths =
      Records({"diff", "--cached", "--name-only", "--no-renames", "--no-relative"});
  for (std::string& path : paths) path = JoinPath("", RelativePath(prefix_, path));
  return paths;
}

std::vector<std::string> Git::Ignored(const std::vector<std::string>& paths) const {
  if (paths.empty()) return {};
  std::vector<std::string> arguments = {"-c", "core.quotePath=false", "check-ignore", "--"};
  arguments.insert(arguments.end(), paths.begin(), paths.end());
  const CommandResult result = TryGit(root_, std::move(arguments));
  if (result.status > 1) throw Error("git check-ignore failed:\n{}", LastLines(result.err, 20));
  const std::vector<std::string_view> lines = Split(result.out, '\n');
  return {lines.begin(), lines.end()};
}

std::optional<std::string> Git::OperationInProgress() const {
  const fs::path folder(Trim(Output({"rev-parse", "--absolute-git-dir"})));
  for (const auto& [sign, operation] : {std::pair("MERGE_HEAD", "merge"),
                                        {"CHERRY_PICK_HEAD", "cherry-pick"},
                                        {"REVERT_HEAD", "revert"},
                                        {"rebase-merge", "rebase"},
                                        {"rebase-apply", "rebase"}}) {
    if (fs::exists(folder / sign)) return operation;
  }
  return std::nullopt;
}

std::vector<std::string> Git::ChangedSince(const std::string& commit) const {
  std::vector<std::string> paths = Status().dirty;
  if (std::optional<std::string> base = Resolve(commit)) {
    for (std::string& path :
         Records({"diff", "--name-only", "--no-renames", "--relative", *base, "HEAD", "--"})) {
      paths.push_back(std::move(path));
    }
  }
  SortUniquePaths(paths);
  return paths;
}

std::optional<std::string> Git::FileAt(const std::string& commit, const std::string& path) const {
  const std::string entry = Output(WithLiteralPaths({"ls-tree", commit}, {path}));
  if (!Contains(entry, " blob ")) return std::nullopt;
  return Output({"cat-file", "--filters", commit + ":" + prefix_ + path});
}

std::optional<std::string> Git::StagedFile(const std::string& path) const {
  CommandResult result = TryGit(root_, {"cat-file", "--filters", ":0:" + prefix_ + path});
  return result.ok() ? std::optional(std::move(result.out)) : std::nullopt;
}

std::optional<std::string> Git::FindCommit(const std::string& subject,
                                           const std::optional<std::string>& since) const {
  if (!Head()) return std::nullopt;
  const std::string found = Output({"rev-list", "-1", "--fixed-strings", "--grep=" + subject,
                                    "--end-of-options", since ? *since + "..HEAD" : "HEAD", "--"});
  if (found.empty()) return std::nullopt;
  return std::string(Trim(found));
}

void Git::StageVersion(const std::string& path, const fs::path& version) const {
  const std::string blob(Trim(Output({"hash-object", "-w", "--path", path, "--", version})));
  const std::string entry = Output(WithLiteralPaths({"ls-files", "--stage"}, {path}));
  Output({"update-index", "--add", "--cacheinfo", entry.empty() ? "100644" : entry.substr(0, 6),
          blob, prefix_ + path});
}

bool Git::Commit(const std::vector<std::string>& paths, const std::string& message,
                 const std::map<std::string, fs::path>& versions) const {
  // Unlike `git add`, this accepts a file that is gone and was never tracked.
  std::vector<std::string> stage = {"update-index", "--add", "--remove", "--"};
  std::copy_if(paths.begin(), paths.end(), std::back_inserter(stage),
               [&](const std::string& path) { return !versions.contains(path); });
  try {
    Output(stage);
    for (const auto& [path, version] : versions) StageVersion(path, version);
    if (Staged().empty()) return false;
    Output({"commit", "-q", "-m", message});
  } catch (const Error&) {
    TryGit(root_, WithLiteralPaths({"reset", "-q"}, paths));
    throw;
  }
  return true;
}

bool Git::Mentions(const std::string& commit, const std::string& text) const {
  const CommandResult result = TryGit(root_, {"grep", "-q", "-F", "-e", text, commit, "--"});
  if (result.status > 1) throw Error("git grep failed:\n{}", LastLines(result.err, 20));
  return result.ok();
}

}  // namespace toolsweep
