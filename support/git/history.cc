#include <unordered_set>

#include "support/error.h"
#include "support/git.h"
#include "support/git/command.h"
#include "support/hash.h"
#include "support/path_spelling.h"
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

std::map<std::string, std::string> Git::FilesAt(const std::string& commit,
                                                const std::vector<std::string>& paths) const {
  if (paths.empty()) return {};
  const std::unordered_set<std::string_view> wanted(paths.begin(), paths.end());
  // Git would compare each of many paths with each file, so the whole listing is quicker.
  const std::string listing = GitOutput(root_, {"ls-tree", "-r", "-z", commit});
  std::vector<std::string> found;
  std::string requests;
  // Each record is "<mode> <type> <object>\t<path>".
  for (const std::string_view record : Split(listing, '\0')) {
    const std::size_t tab = record.find('\t');
    std::string path = PathText(record.substr(tab + 1));
    if (!wanted.contains(path)) continue;
    const std::vector<std::string_view> fields = Split(record.substr(0, tab), ' ');
    if (fields.at(1) != "blob") continue;
    // The path only selects the filters.
    requests +=
        fmt::format("{} {}\n", fields.at(2), ReplaceAll(PathBytes(prefix_ + path), "\n", " "));
    found.push_back(std::move(path));
  }

  // The size in git's own header is that before filtering.
  const std::string boundary = RandomName();
  const std::string output =
      GitOutput(root_, {"cat-file", "--buffer", "--filters", "--batch=" + boundary}, requests);
  std::map<std::string, std::string> files;
  std::string_view rest = output;
  for (std::string& path : found) {
    if (!rest.starts_with(boundary)) throw Error("git cannot read {} in commit {}", path, commit);
    rest.remove_prefix(boundary.size() + 1);
    const std::size_t end = std::min(rest.find(boundary), rest.size());
    files.emplace(std::move(path), rest.substr(0, end - 1));
    rest.remove_prefix(end);
  }
  return files;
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
