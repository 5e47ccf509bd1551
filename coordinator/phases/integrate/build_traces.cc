#include "coordinator/phases/integrate/build_traces.h"

#include <algorithm>

#include "coordinator/phases/repository.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

std::string HashOfPlainFile(Run& run, const std::string& path) {
  return HashHex(ReadPlainFile(run, path).value_or(""));
}

/// Edited by an earlier batch, or by the one under way.
bool IsOurFile(const Json& pipeline, const std::string& path) {
  const Json& files = Member(Member(pipeline, "batch"), "files");
  return Member(pipeline, "written").contains(path) ||
         std::any_of(files.begin(), files.end(),
                     [&](const Json& file) { return Member(file, "path") == path; });
}

}  // namespace

BuildTraces::Contents BuildTraces::ReadDirtyFiles(const std::vector<std::string>& dirty) const {
  Contents contents;
  for (const std::string& path : dirty) {
    if (IsStatePath(path) || IsOurFile(run_.manifest().pipeline(), path)) continue;
    if (std::optional<std::string> text = ReadPlainFile(run_, path))
      contents[path] = std::move(*text);
  }
  return contents;
}

void BuildTraces::Watch(const std::function<void()>& build) {
  if (run_.git() == nullptr) return build();
  const std::vector<std::string> dirty_before = dirty_ ? *dirty_ : run_.git()->Status().dirty;
  const Contents work = ReadDirtyFiles(dirty_before);
  build();
  dirty_ = run_.git()->Status().dirty;

  Json& pipeline = run_.manifest().pipeline();
  const auto record = [&](const std::string& path) {
    pipeline["builtFiles"][path] = HashOfPlainFile(run_, path);
  };
  for (const auto& [path, before] : work) {
    if (ReadPlainFile(run_, path) == before) continue;
    if (StringAt(Member(pipeline, "builtFiles"), path) == HashHex(before)) {
      record(path);
    } else {
      run_.progress().Note(fmt::format("{} changed during the build. What it held before is in {}.",
                                       path, KeepCopy(run_, path, before)));
    }
  }
  for (const std::string& path : *dirty_) {
    const bool was_dirty = std::binary_search(dirty_before.begin(), dirty_before.end(), path);
    if (!was_dirty && !IsStatePath(path) && !IsOurFile(pipeline, path)) record(path);
  }
}

void FollowBuiltFiles(Run& run, const std::function<void()>& serve) {
  std::vector<std::string> paths;
  for (const auto& file : Member(run.manifest().pipeline(), "builtFiles").items()) {
    if (IsAsBuilt(run, file.key())) paths.push_back(file.key());
  }
  serve();
  for (const std::string& path : paths) {
    run.manifest().pipeline()["builtFiles"][path] = HashOfPlainFile(run, path);
  }
  if (!paths.empty()) run.Save();
}

bool IsAsBuilt(Run& run, const std::string& path) {
  const std::string built = StringAt(Member(run.manifest().pipeline(), "builtFiles"), path);
  return !built.empty() && built == HashOfPlainFile(run, path);
}

}  // namespace toolsweep
