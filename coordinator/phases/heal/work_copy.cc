#include "coordinator/phases/heal/work_copy.h"

#include <algorithm>

#include "coordinator/phases/repository.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/path_spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::optional<std::string> ReadUnlinked(const fs::path& root, const std::string& path) {
  try {
    const fs::path file = PathInside(root, path);
    // By its own name, since PathInside has followed any link.
    if (fs::is_symlink(root / PathBytes(path))) return std::nullopt;
    return ReadFile(file);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

WorkCopy::WorkCopy(Run& run) : run_(run) {
  std::vector<std::string> paths = TakeSnapshot(run).files.paths();
  std::erase_if(paths, IsStatePath);
  paths.emplace_back(kManifestPath);
  for (const std::string& path : paths) {
    const std::optional<std::string> content = ReadUnlinked(run.root(), path);
    if (!content) continue;
    const fs::path copy = PathInside(root(), path);
    fs::create_directories(copy.parent_path());
    fs::copy_file(PathInside(run.root(), path), copy);
    hashes_[path] = HashHex(*content);
  }
}

FileChanges WorkCopy::Changes() const {
  FileChanges changes;
  for (const auto& [path, hash] : hashes_) {
    std::optional<std::string> before = ReadUnlinked(run_.root(), path);
    if (!before || HashHex(*before) != hash) {
      throw Error("{} changed outside the copy while it ran", path);
    }
    std::optional<std::string> after = ReadUnlinked(root(), path);
    if (after == before) continue;
    changes[path] = {std::move(before), std::move(after)};
  }
  for (const std::string& path : NewFiles()) changes[path] = {.after = ReadUnlinked(root(), path)};
  return changes;
}

std::vector<std::string> WorkCopy::NewFiles() const {
  std::vector<std::string> paths = FileIndex::Walk(root()).paths();
  std::erase_if(paths, [&](const std::string& path) {
    return hashes_.contains(path) || Contains("/" + path, "/.");
  });
  if (run_.git() == nullptr || paths.empty()) return paths;
  for (const std::string& ignored : run_.git()->Ignored(paths)) std::erase(paths, ignored);
  return paths;
}

}  // namespace toolsweep
