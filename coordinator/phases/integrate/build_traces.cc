#include "coordinator/phases/integrate/build_traces.h"

#include <algorithm>
#include <cstdint>

#include "coordinator/phases/repository.h"
#include "support/durable.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

/// While a build runs: the paths that were dirty before it, and the uncommitted work in them. It is
/// CBOR, since that work may be any bytes.
constexpr std::string_view kBeforeBuild = "before-build.cbor";

/// In `builtFiles` for a file that changed during a build that was cut short, or in the time since.
constexpr std::string_view kPerhapsBuilt = "perhaps";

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

void RecordAsBuilt(Run& run, const std::string& path) {
  run.manifest().pipeline()["builtFiles"][path] = HashOfPlainFile(run, path);
}

/// Saves what a file held before the build if that is gone, unless an earlier build wrote it.
void KeepOverwrittenWork(Run& run, const std::string& path, const std::string& before,
                         std::string_view when) {
  if (ReadPlainFile(run, path) == before) return;
  if (StringAt(Member(run.manifest().pipeline(), "builtFiles"), path) == HashHex(before)) {
    return RecordAsBuilt(run, path);
  }
  run.progress().Note(fmt::format("{} changed {}. What it held before is in {}.", path, when,
                                  KeepCopy(run, path, before)));
}

std::vector<std::string> NewlyDirty(Run& run, const std::vector<std::string>& before,
                                    std::vector<std::string> now) {
  std::erase_if(now, [&](const std::string& path) {
    return std::binary_search(before.begin(), before.end(), path) || IsStatePath(path) ||
           IsOurFile(run.manifest().pipeline(), path);
  });
  return now;
}

fs::file_time_type LastWriteOf(Run& run, const std::string& path) {
  std::error_code missing;
  return fs::last_write_time(PathInside(run.root(), path), missing);
}

void ForgetBuild(Run& run) {
  run.Save();
  RemoveDurably({run.state().PathOf(kBeforeBuild)});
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
  const std::vector<std::uint8_t> record = Json::to_cbor({{"dirty", dirty_before}, {"work", work}});
  PublishFile(run_.state().PathOf(kBeforeBuild), std::string(record.begin(), record.end()));
  std::map<std::string, fs::file_time_type> doubtful;
  for (const auto& file : Member(run_.manifest().pipeline(), "builtFiles").items()) {
    if (file.value() == kPerhapsBuilt) doubtful[file.key()] = LastWriteOf(run_, file.key());
  }

  build();
  dirty_ = run_.git()->Status().dirty;
  for (const auto& [path, before] : work)
    KeepOverwrittenWork(run_, path, before, "during the build");
  for (const std::string& path : NewlyDirty(run_, dirty_before, *dirty_)) RecordAsBuilt(run_, path);
  for (const auto& [path, written] : doubtful) {
    if (LastWriteOf(run_, path) != written) RecordAsBuilt(run_, path);
  }
  ForgetBuild(run_);
}

void RecoverFromBuild(Run& run) {
  const std::optional<std::string> record = ReadFileIfExists(run.state().PathOf(kBeforeBuild));
  if (!record || run.git() == nullptr) return;
  const Json before = Json::from_cbor(*record);
  std::vector<std::string> doubtful =
      NewlyDirty(run, StringsAt(before, "dirty"), run.git()->Status().dirty);
  for (const auto& file : Member(before, "work").items()) {
    const std::string built = StringAt(Member(run.manifest().pipeline(), "builtFiles"), file.key());
    if (built == HashHex(file.value().get<std::string>())) {
      doubtful.push_back(file.key());
    } else {
      KeepOverwrittenWork(run, file.key(), file.value(),
                          "during or after a build that was cut short");
    }
  }
  // A person may have edited them since, so only the next build can show that they are its own.
  for (const std::string& path : doubtful) {
    if (!IsAsBuilt(run, path)) run.manifest().pipeline()["builtFiles"][path] = kPerhapsBuilt;
  }
  ForgetBuild(run);
}

void FollowBuiltFiles(Run& run, const std::function<void()>& serve) {
  std::vector<std::string> paths;
  for (const auto& file : Member(run.manifest().pipeline(), "builtFiles").items()) {
    if (IsAsBuilt(run, file.key())) paths.push_back(file.key());
  }
  serve();
  for (const std::string& path : paths) RecordAsBuilt(run, path);
  if (!paths.empty()) run.Save();
}

bool IsAsBuilt(Run& run, const std::string& path) {
  const std::string built = StringAt(Member(run.manifest().pipeline(), "builtFiles"), path);
  return !built.empty() && built == HashOfPlainFile(run, path);
}

}  // namespace toolsweep
