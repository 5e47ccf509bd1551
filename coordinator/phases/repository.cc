#include "coordinator/phases/repository.h"

#include <algorithm>
#include <future>
#include <set>

#include "support/hash.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {

Snapshot TakeSnapshot(Run& run) {
  const Git* git = run.git();
  if (git == nullptr) return {.files = FileIndex::Walk(run.root())};

  std::future<TrackedFiles> listing = std::async(std::launch::async, &Git::Tracked, git);
  GitStatus status = git->Status();
  TrackedFiles tracked = listing.get();
  const std::set<std::string> deleted(status.deleted.begin(), status.deleted.end());
  std::erase_if(tracked.files, [&](const std::string& path) { return deleted.contains(path); });
  std::erase_if(status.untracked, IsStatePath);
  tracked.files.insert(tracked.files.end(), status.untracked.begin(), status.untracked.end());
  return {FileIndex(run.root(), std::move(tracked.files)), std::move(status.dirty),
          std::move(tracked.submodules)};
}

std::string StateOfFile(Run& run, const std::string& path) {
  const std::optional<std::string> bytes = ReadFileIfExists(PathInside(run.root(), path));
  return bytes ? HashHex(*bytes) : std::string(kDeletedFile);
}

bool IsAsWeWroteIt(Run& run, const std::string& path) {
  const std::string written = StringAt(Member(run.manifest().pipeline(), "written"), path);
  return !written.empty() && written == StateOfFile(run, path);
}

bool IsStatePath(const std::string& path) {
  return Contains("/" + path, "/" + std::string(kStateFolder) + "/");
}

bool IsUntouchable(const Manifest& manifest, const std::string& path) {
  const Json& dirty = Member(manifest.pipeline(), "baselineDirty");
  return std::any_of(dirty.begin(), dirty.end(), [&](const Json& entry) {
    return entry.is_string() && IsWithin(path, entry.get_ref<const std::string&>());
  });
}

void RecordBaseline(Run& run, const std::vector<std::string>& dirty) {
  Json untouchable = Json::array();
  for (const std::string& path : dirty) {
    if (!IsStatePath(path) && !IsAsWeWroteIt(run, path)) untouchable.push_back(path);
  }
  const std::optional<std::string> head = run.git() != nullptr ? run.git()->Head() : std::nullopt;
  Json& pipeline = run.manifest().pipeline();
  pipeline["baselineSha"] = head ? Json(*head) : Json();
  pipeline["baselineDirty"] = std::move(untouchable);
}

}  // namespace toolsweep
