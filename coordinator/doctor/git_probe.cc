#include "coordinator/doctor/git_probe.h"

#include "support/error.h"
#include "support/git.h"
#include "support/git/command.h"
#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

Checkup ProbeRepository(const fs::path& root, const Git& git, const std::string& policy) {
  git.RequireNoOperation();
  const std::string version(Trim(RunGit(root, {"--version"}).out));
  if (policy != "no-commit") {
    const Health health = policy.empty() ? Health::kWarning : Health::kFailed;
    if (!RunGit(root, {"var", "GIT_AUTHOR_IDENT"}).ok() ||
        !RunGit(root, {"var", "GIT_COMMITTER_IDENT"}).ok()) {
      return {"git", health, "git does not know who you are, so nothing can be committed.",
              "Set user.name and user.email with `git config`, or choose `policy no-commit`."};
    }
    if (const std::vector<std::string> staged = git.Staged(); !staged.empty()) {
      return {
          "git", health,
          fmt::format("A commit would take {} that you have staged.", Count(staged.size(), "file")),
          "Commit or unstage them."};
    }
  }
  const std::optional<std::string> head = git.Head();
  if (!head) {
    return {"git", Health::kWarning,
            "There is no commit yet, so every file counts as uncommitted work and is left alone.",
            "Commit the app."};
  }
  return {"git", Health::kOk, fmt::format("{}, at commit {}.", version, head->substr(0, 7))};
}

}  // namespace

Checkup ProbeGit(const fs::path& root, const Manifest& manifest) {
  if (!FindOnPath("git")) {
    return {"git", Health::kFailed, "There is no git on PATH.",
            "Install it (on Debian: apt install git)."};
  }
  const std::string policy = StringAt(manifest.pipeline(), "commitPolicy");
  try {
    if (const std::optional<Git> git = Git::Open(root)) return ProbeRepository(root, *git, policy);
  } catch (const Error& error) {
    return {"git", Health::kFailed, error.what(), "Go on once `git status` shows nothing amiss."};
  }
  return {"git", policy == "commit-per-batch" ? Health::kFailed : Health::kWarning,
          "This folder is not under git, so nothing can be committed.",
          "Run `git init` and commit the app, or choose `policy no-commit`."};
}

}  // namespace toolsweep
