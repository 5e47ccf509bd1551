#include "shards/state_dir.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "shards/migration.h"
#include "support/durable.h"
#include "support/error.h"
#include "support/git.h"
#include "support/hash.h"
#include "support/interrupt.h"

namespace toolsweep {
namespace {

// The review page holds the lock for a moment at each decision.
constexpr std::chrono::seconds kPatienceForLock{2};
constexpr std::string_view kShardSuffix = ".tools.json";
constexpr std::string_view kIgnoreRules =
    "# Written by toolsweep: all else here is scratch state or holds logins.\n"
    "*\n!manifest.json\n!report.md\n!webmcp.spec.ts\n";

/// Without a manifest to judge by, a folder is ours only if all that it holds could be.
void RefuseForeignFolder(const fs::path& folder) {
  if (!fs::exists(folder) || ReadFileIfExists(folder / ".gitignore") == kIgnoreRules) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name == "areas" || name == ".gitignore" || name == "report.md" || name.ends_with(".tmp")) {
      continue;
    }
    throw InputError(
        "{}/ holds {} but no manifest.json, so another program wrote it. It was left untouched; "
        "move it away to use toolsweep here",
        kStateFolder, name);
  }
}

std::optional<std::string> ReadManifestText(const fs::path& root) {
  const fs::path folder = PathInside(root, kStateFolder);
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError("{} is a file, and toolsweep needs that name for its folder", kStateFolder);
  }
  std::optional<std::string> text = ReadFileIfExists(root / kManifestPath);
  if (!text) RefuseForeignFolder(folder);
  return text;
}

std::optional<Manifest> OpenManifest(const fs::path& root, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  std::optional<Manifest> manifest;
  try {
    manifest.emplace(*text, kManifestPath);
  } catch (const InputError& error) {
    throw InputError("{}. The file was left untouched", error.what());
  }
  if (manifest->version() == 2) {
    const std::optional<Git> git = Git::Open(root);
    const std::string baseline = StringAt(manifest->pipeline(), "baselineSha", "HEAD");
    MigrateFromVersion2(*manifest, git ? git->ChangedSince(baseline) : std::vector<std::string>());
  }
  return manifest;
}

void TidyAfterEarlierRuns(const fs::path& folder, bool batch_is_open) {
  // One of them may have ended between a change and its sync, and we are about to build on that.
  SyncFolder(folder.parent_path());
  SyncFolder(folder);
  std::vector<fs::path> scratch;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".tmp") || (name == "batch" && !batch_is_open)) {
      scratch.push_back(entry.path());
    } else if (entry.is_directory()) {
      SyncFolder(entry.path());
    }
  }
  RemoveDurably(scratch);
}

/// Empty if another process has the lock.
Fd TryToLock(const fs::path& folder) {
  if (!fs::exists(folder)) CreateFoldersDurably(folder);
  Fd lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!lock || flock(lock.get(), LOCK_EX | LOCK_NB) != 0 || fstat(lock.get(), &status) != 0) {
    if (errno != EWOULDBLOCK && errno != ENOENT) ThrowSystemError("lock", folder);
    return {};
  }
  // The last holder removes the folder if it is empty.
  return status.st_nlink > 0 ? std::move(lock) : Fd();
}

}  // namespace

std::optional<Manifest> ReadManifest(const fs::path& root) {
  return OpenManifest(root, ReadManifestText(root));
}

StateDir::StateDir(fs::path root, Access access)
    : root_(std::move(root)), folder_(PathInside(root_, kStateFolder)) {
  if (access == Access::kRead) return;
  const auto deadline = std::chrono::steady_clock::now() + kPatienceForLock;
  while (!(lock_ = TryToLock(folder_))) {
    if (std::chrono::steady_clock::now() >= deadline) {
      throw StateLocked("another toolsweep holds the lock on {}. Wait for it, or stop it",
                        folder_.string());
    }
    ThrowIfInterrupted();
    std::this_thread::sleep_for(kInterruptPoll);
  }
  fence_.emplace(folder_);
}

StateDir::~StateDir() {
  if (!lock_) return;
  // Succeeds only on an empty folder: a run that saved nothing leaves nothing.
  rmdir(folder_.c_str());
}

std::optional<Manifest> StateDir::Load() {
  on_disk_ = ReadManifestText(root_);
  std::optional<Manifest> manifest = OpenManifest(root_, on_disk_);
  // Only now is the folder known to be ours.
  if (lock_) TidyAfterEarlierRuns(folder_, manifest && manifest->pipeline().contains("batch"));
  return manifest;
}

std::optional<std::string> StateDir::Save(const Manifest& manifest) {
  if (!lock_) throw Error("cannot save {}: it was opened for reading", kManifestPath);
  const fs::path path = folder_ / "manifest.json";
  if (!FileHolds(path, on_disk_)) {
    throw Error("{} was changed while toolsweep was running. That change was kept; run again",
                kManifestPath);
  }
  std::optional<std::string> copy;
  if (on_disk_ && !saved_ && HasJsonComment(*on_disk_)) {
    copy = fmt::format("{}/manifest.{}.jsonc", kStateFolder, HashHex(*on_disk_).substr(0, 8));
    PublishFile(root_ / *copy, *on_disk_);
  }
  if (!fs::exists(folder_ / ".gitignore")) PublishFile(folder_ / ".gitignore", kIgnoreRules);
  std::string text = PrettyJson(manifest.document());
  if (text != on_disk_) PublishFile(path, text);
  on_disk_ = std::move(text);
  saved_ = true;
  return copy;
}

std::string StateDir::Digest() const { return on_disk_ ? HashHex(*on_disk_) : ""; }

fs::path StateDir::ShardPath(std::string_view area_id) const {
  return PathInside(folder_, "areas") / fmt::format("{}{}", area_id, kShardSuffix);
}

std::vector<std::string> StateDir::LeftoverShards() const {
  std::vector<std::string> ids;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "areas", no_folder)) {
    const std::string name = entry.path().filename();
    if (name.size() > kShardSuffix.size() && name.ends_with(kShardSuffix)) {
      ids.push_back(name.substr(0, name.size() - kShardSuffix.size()));
    }
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

}  // namespace toolsweep
