#include "coordinator/phases/integrate/build_traces.h"

#include <algorithm>

#include "coordinator/phases/repository.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

bool IsPlainFile(const fs::path& file) { return fs::is_regular_file(fs::symlink_status(file)); }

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
    const fs::path file = run_.root() / path;
    if (IsStatePath(path) || IsOurFile(run_.manifest().pipeline(), path)) continue;
    if (IsPlainFile(file) && fs::file_size(file) <= kMaxSourceBytes)
      contents[path] = ReadFile(file);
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
  for (const auto& [path, before] : work) {
    if (IsPlainFile(run_.root() / path) && ReadFile(run_.root() / path) == before) continue;
    const bool was_built = StringAt(Member(pipeline, "builtFiles"), path) == HashHex(before);
    if (was_built) {
      pipeline["builtFiles"][path] = StateOfFile(run_, path);
    } else {
      run_.progress().Note(fmt::format("{} changed during the build. What it held before is in {}.",
                                       path, KeepCopy(run_, path, before)));
    }
  }
  for (const std::string& path : *dirty_) {
    const fs::path file = run_.root() / path;
    if (std::binary_search(dirty_before.begin(), dirty_before.end(), path) || IsStatePath(path) ||
        IsOurFile(pipeline, path) || (!IsPlainFile(file) && fs::exists(fs::symlink_status(file)))) {
      continue;
    }
    pipeline["builtFiles"][path] = StateOfFile(run_, path);
  }
}

bool IsAsBuilt(Run& run, const std::string& path) {
  const std::string built = StringAt(Member(run.manifest().pipeline(), "builtFiles"), path);
  return !built.empty() && built == StateOfFile(run, path);
}

}  // namespace toolsweep
