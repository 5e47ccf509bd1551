#include "coordinator/phases/integrate/commits.h"

#include <algorithm>

#include "coordinator/phases/spec/spec.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

const Git& RequireGit(Run& run) {
  if (run.git() != nullptr) return *run.git();
  throw InputError(
      "the policy is commit-per-batch, but this folder is not under git. Run `toolsweep policy "
      "no-commit`");
}

}  // namespace

bool CommitsBatches(const Manifest& manifest) {
  return Member(manifest.pipeline(), "commitPolicy") == "commit-per-batch";
}

void RequireCleanIndex(Run& run, const std::vector<std::string>& own_paths) {
  RequireGit(run).RequireNoOperation();
  std::vector<std::string> staged = run.git()->Staged();
  std::erase_if(staged,
                [&](const std::string& path) { return std::ranges::count(own_paths, path) > 0; });
  if (staged.empty()) return;
  throw Error("your changes to {} are staged. Commit or unstage them, then run again",
              Shorten(Join(staged, ", "), 300));
}

bool CommitPaths(Run& run, std::vector<std::string> paths, const std::string& message,
                 const std::map<std::string, fs::path>& versions) {
  if (IsTrue(run.manifest().pipeline(), "commitWebmcpifyDir")) {
    paths.emplace_back(kManifestPath);
    paths.emplace_back(kReportPath);
    paths.emplace_back(kSpecPath);
  }
  RequireCleanIndex(run, paths);
  for (const std::string& path : run.git()->Ignored(paths)) {
    run.progress().Note(fmt::format("{} is not committed, because git ignores it.", path));
    std::erase(paths, path);
  }
  return !paths.empty() && run.git()->Commit(paths, message, versions);
}

}  // namespace toolsweep
