#include <algorithm>

#include "support/error.h"
#include "support/git.h"
#include "support/git/command.h"
#include "support/path_spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Git does not stage a file that it was told to look away from. The flags are therefore lifted
/// for the staging, and put back.
void SetHidingFlags(const fs::path& root, const std::vector<IndexEntry>& entries, bool set) {
  for (const auto& [flag, name] : {std::pair(&IndexEntry::skips_work_tree, "skip-worktree"),
                                   {&IndexEntry::assumed_unchanged, "assume-unchanged"}}) {
    GitArguments paths;
    for (const IndexEntry& entry : entries) {
      // A file that is gone is being removed, and then has no entry to put a flag on.
      if (entry.*flag && (!set || fs::exists(root / PathBytes(entry.path))))
        paths.push_back(entry.path);
    }
    if (paths.empty()) continue;
    paths.insert(paths.begin(),
                 {"update-index", fmt::format("--{}{}", set ? "" : "no-", name), "--"});
    GitOutput(root, paths);
  }
}

void StageVersion(const fs::path& root, const std::string& prefix, const std::string& path,
                  const fs::path& version, const std::vector<IndexEntry>& entries) {
  const std::string blob(Trim(
      GitOutput(root, {"hash-object", "-w", "--path", path, "--", PathText(version.native())})));
  const auto entry = std::find_if(entries.begin(), entries.end(),
                                  [&](const IndexEntry& other) { return other.path == path; });
  GitOutput(root,
            {"update-index", "--add", "--cacheinfo",
             entry == entries.end() ? "100644" : std::string(entry->mode), blob, prefix + path});
}

}  // namespace

bool Git::Commit(const std::vector<std::string>& paths, const std::string& message,
                 const std::map<std::string, fs::path>& versions) const {
  const std::string listing = ListIndex(root_, paths);
  const std::vector<IndexEntry> entries = IndexEntries(listing);
  // Unlike `git add`, this accepts a file that is gone and was never tracked.
  GitArguments stage = {"update-index", "--add", "--remove", "--"};
  std::copy_if(paths.begin(), paths.end(), std::back_inserter(stage),
               [&](const std::string& path) { return !versions.contains(path); });
  try {
    SetHidingFlags(root_, entries, false);
    GitOutput(root_, stage);
    for (const auto& [path, version] : versions)
      StageVersion(root_, prefix_, path, version, entries);
    SetHidingFlags(root_, entries, true);
    if (Staged().empty()) return false;
    GitOutput(root_, {"commit", "-q", "-m", message});
  } catch (const Error&) {
    RunGit(root_, WithLiteralPaths({"reset", "-q"}, paths));
    throw;
  }
  return true;
}

}  // namespace toolsweep
