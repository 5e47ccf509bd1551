#include "coordinator/phases/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/repository.h"
#include "support/durable.h"
#include "support/hash.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

fs::path BaselineCopyPath(Run& run, const std::string& path) {
  return PathInside(run.root(), fmt::format("{}/baseline/{}", kStateFolder, HashHex(path)));
}

}  // namespace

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
  pipeline.erase("waveEdited");
  if (!run.options().dry_run) RemoveDurably({run.state().PathOf("baseline")});
}

void UpdateBaseline(Run& run) {
  Json& pipeline = run.manifest().pipeline();
  run.manifest().SetBlockers("baseline", {});
  if (pipeline.erase("waveClosed") > 0) return RecordBaseline(run, TakeSnapshot(run).dirty);

  std::vector<std::string> dirty = StringsAt(pipeline, "baselineDirty");
  if (dirty.empty() || run.git() == nullptr) return;
  // Once we have edited, the baseline must stay put, so only a file that is back at it is freed.
  const bool edited = IsTrue(pipeline, "waveEdited");
  const std::vector<std::string> changed =
      run.git()->ChangedSince(edited ? StringAt(pipeline, "baselineSha", "HEAD") : "HEAD");
  const std::size_t freed = std::erase_if(dirty, [&](const std::string& path) {
    auto first = std::lower_bound(changed.begin(), changed.end(), path);
    return first == changed.end() || !IsWithin(*first, path);
  });
  if (freed == 0) return;
  run.manifest().Log(fmt::format("baseline: {} no longer dirty", Count(freed, "file")));
  if (edited) {
    pipeline["baselineDirty"] = dirty;
  } else {
    RecordBaseline(run, dirty);
  }
}

void ReportUntouchableTools(Manifest& manifest) {
  std::set<std::string> files;
  std::vector<std::string> ids;
  for (const Json& tool : manifest.tools()) {
    if (StatusOf(tool) != Status::kDiscovered ||
        Member(manifest.pipeline(), "baselineDirty").empty())
      continue;
    for (const std::string& path : {OwnFile(tool), StringAt(manifest.AppOf(tool), "entry")}) {
      if (!IsUntouchable(manifest, path)) continue;
      files.insert(path);
      ids.push_back(IdOf(tool));
      break;
    }
  }
  manifest.SetBlockers("baseline", {});
  if (ids.empty() || IsTrue(manifest.pipeline(), "waveClosed")) return;
  manifest.SetBlockers(
      "baseline",
      {fmt::format(
          "Files with uncommitted work are never touched. Commit {} before integrating {}.",
          Shorten(Join({files.begin(), files.end()}, ", "), 200), Shorten(Join(ids, ", "), 200))});
}

void KeepBaselineCopy(Run& run, const std::string& path) {
  if (!StringAt(run.manifest().pipeline(), "baselineSha").empty()) return;
  const std::optional<std::string> content = ReadPlainFile(run, path);
  const fs::path copy = BaselineCopyPath(run, path);
  if (content && !fs::exists(copy)) PublishFile(copy, *content);
}

std::optional<std::string> ReadBaselineCopy(Run& run, const std::string& path) {
  return ReadFileIfExists(BaselineCopyPath(run, path));
}

}  // namespace toolsweep
