#include "coordinator/phases/integrate/change_set.h"

#include <unistd.h>

#include <cerrno>

#include "support/diff.h"
#include "support/durable.h"
#include "support/error.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

// Not ".tmp": a user may have a file of that name.
constexpr const char* kTemporarySuffix = ".toolsweep-tmp";

Json HashOrNull(const std::optional<std::string>& content) {
  return content ? Json(HashHex(*content)) : Json();
}

fs::path CopyPath(StateDir& state, const std::string& path) {
  return PathInside(state.root(), fmt::format("{}/batch/{}", kStateFolder, HashHex(path)));
}

/// Removes what an interrupted write left, and the folders that are empty without it.
void TidyAround(const fs::path& file) {
  RemoveDurably({file.string() + kTemporarySuffix});
  fs::path folder = file.parent_path();
  while (rmdir(folder.c_str()) == 0 || errno == ENOENT) folder = folder.parent_path();
  // The other errors all say that the folder is in use.
  if (errno == EIO) ThrowSystemError("remove", folder);
  SyncFolder(folder);
}

void PutFile(const fs::path& file, const std::optional<std::string>& content) {
  if (content) return PublishFile(file, *content, kTemporarySuffix);
  RemoveDurably({file});
  TidyAround(file);
}

}  // namespace

ChangeSet::File& ChangeSet::Open(const std::string& path) {
  auto known = files_.find(path);
  if (known != files_.end()) return known->second;
  const std::optional<std::string> content = ReadFileIfExists(PathInside(state_.root(), path));
  return files_[path] = {content, content};
}

void ChangeSet::Set(const std::string& path, std::optional<std::string> content) {
  Open(path).after = std::move(content);
}

std::vector<std::string> ChangeSet::Paths() const {
  std::vector<std::string> paths;
  for (const auto& [path, file] : files_) {
    if (file.before != file.after) paths.push_back(path);
  }
  return paths;
}

std::string ChangeSet::Patch(std::string_view prefix) const {
  std::string patch;
  for (const auto& [path, file] : files_) {
    patch += UnifiedDiff(std::string(prefix) + path, file.before, file.after);
  }
  return patch;
}

Json ChangeSet::Prepare() const {
  Json prepared = Json::array();
  for (const std::string& path : Paths()) {
    const File& file = files_.at(path);
    if (file.before) PublishFile(CopyPath(state_, path), *file.before);
    prepared.push_back(
        {{"path", path}, {"before", HashOrNull(file.before)}, {"after", HashOrNull(file.after)}});
  }
  return prepared;
}

void ChangeSet::Apply() const {
  for (const std::string& path : Paths()) {
    const fs::path file = PathInside(state_.root(), path);
    if (ReadFileIfExists(file) != files_.at(path).before) {
      throw StalePlan(path);
    }
    PutFile(file, files_.at(path).after);
  }
}

std::vector<std::string> ChangeSet::Revert(StateDir& state, const Json& prepared) {
  std::vector<std::string> changed_since;
  for (const Json& entry : prepared) {
    const std::string path = StringAt(entry, "path");
    const fs::path file = PathInside(state.root(), path);
    TidyAround(file);
    const Json now = HashOrNull(ReadFileIfExists(file));
    if (now == Member(entry, "before")) continue;
    const std::optional<std::string> copy = ReadFileIfExists(CopyPath(state, path));
    if (now == Member(entry, "after") && HashOrNull(copy) == Member(entry, "before")) {
      PutFile(file, copy);
    } else {
      changed_since.push_back(path);
    }
  }
  return changed_since;
}

fs::path ChangeSet::CommitCopy(StateDir& state, const std::string& path) {
  return CopyPath(state, path).concat(".commit");
}

void ChangeSet::Forget(StateDir& state) { RemoveDurably({state.PathOf("batch")}); }

}  // namespace toolsweep
