#include "support/error.h"
#include "support/git.h"
#include "support/git/command.h"
#include "support/text.h"

namespace toolsweep {

std::optional<std::string> Git::Resolve(const std::string& revision) const {
  const CommandResult result =
      AskGit(root_, {"rev-parse", "-q", "--verify", "--end-of-options", revision + "^{commit}"});
  return result.ok() ? std::optional(std::string(Trim(result.out))) : std::nullopt;
}

std::optional<std::string> Git::Head() const {
  if (std::optional<std::string> head = Resolve("HEAD")) return head;
  // Before the first commit HEAD names a branch, and that branch names nothing at all.
  if (!AskGit(root_, {"rev-parse", "-q", "--verify", "HEAD"}).ok() &&
      RunGit(root_, {"symbolic-ref", "-q", "HEAD"}).ok()) {
    return std::nullopt;
  }
  throw Error("git's HEAD in {} is damaged: it leads to no commit. `git fsck` says more",
              root_.string());
}

std::optional<std::string> Git::FileAt(const std::string& commit, const std::string& path) const {
  const std::string entry = GitOutput(root_, WithLiteralPaths({"ls-tree", commit}, {path}));
  if (!Contains(entry.substr(0, entry.find('\t')), " blob ")) return std::nullopt;
  return GitOutput(root_, {"cat-file", "--filters", commit + ":" + prefix_ + path});
}

std::optional<std::string> Git::StagedFile(const std::string& path) const {
  const std::string name = ":0:" + prefix_ + path;
  if (!AskGit(root_, {"rev-parse", "-q", "--verify", name}).ok() ||
      ListIndex(root_, {path}).substr(2).starts_with("160000")) {
    return std::nullopt;
  }
  return GitOutput(root_, {"cat-file", "--filters", name});
}

std::optional<std::string> Git::FindCommit(const std::string& subject,
                                           const std::optional<std::string>& since) const {
  if (!Head()) return std::nullopt;
  const std::string found =
      GitOutput(root_, {"rev-list", "-1", "--fixed-strings", "--grep=" + subject,
                        "--end-of-options", since ? *since + "..HEAD" : "HEAD", "--"});
  if (found.empty()) return std::nullopt;
  return std::string(Trim(found));
}

bool Git::Mentions(const std::string& commit, const std::string& text) const {
  return AskGit(root_, {"grep", "-q", "-F", "-e", text, commit, "--"}).ok();
}

}  // namespace toolsweep
