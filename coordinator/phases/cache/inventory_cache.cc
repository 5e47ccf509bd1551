#include "coordinator/phases/cache/inventory_cache.h"

#include <array>
#include <future>

#include "support/cache_folder.h"
#include "support/hash.h"
#include "support/passing_fault.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::string_view kInventoryCacheFolder = "inventory";

/// The summary and its stamps are apart from the results, as they alone are read when nothing has
/// changed.
fs::path CacheEntryOf(const Run& run, std::string_view part) {
  return fmt::format("{}/{}.{}", kInventoryCacheFolder, HashHex(run.root().native()), part);
}

/// The entry is a line of JSON, and then the bytes of the stamps.
Json ReadCacheSummary(const Run& run, std::string_view key) {
  std::string text = ReadFromCache(CacheEntryOf(run, "stamps")).value_or("");
  const std::size_t line_end = text.find('\n');
  if (line_end == std::string::npos) return nullptr;
  Json summary = ParseJson(std::string_view(text).substr(0, line_end), "the cache");
  if (StringAt(summary, "key") != key) return nullptr;
  summary["stamps"] = std::move(text.erase(0, line_end + 1));
  return summary;
}

/// A hash of the manifest on disk, and of what a command changes in memory before an inventory.
std::string OutcomeOfInventory(Run& run) {
  const Manifest& manifest = run.manifest();
  std::vector<std::string> parts = manifest.Blockers();
  std::ranges::sort(parts);
  parts.push_back(run.state().Digest());
  for (const char* key : {"phase", "scope"})
    parts.push_back(CompactJson(Member(manifest.pipeline(), key)));
  for (const char* key : {"app", "apps"})
    parts.push_back(CompactJson(Member(manifest.document(), key)));
  return HashHex(Join(parts, "\n"));
}

}  // namespace

bool InventoryCache::ExistsFor(const Run& run) {
  std::error_code unreadable;
  return fs::exists(CacheFolder() / CacheEntryOf(run, "stamps"), unreadable);
}

InventoryCache::InventoryCache(Run& run, const FileIndex& files)
    : run_(run),
      files_(files),
      key_(fmt::format("{} {}", EditionOfProgram(),
                       HashHex(Join(files.paths(), std::string(1, '\0'))))),
      earlier_(ReadCacheSummary(run, key_)),
      stamps_(files, StringAt(earlier_, "stamps")) {}

bool InventoryCache::CompareWithManifest() {
  const bool is_same =
      !earlier_.is_null() && StringAt(earlier_, "outcome") == OutcomeOfInventory(run_);
  if (is_same) {
    for (const Json& area : earlier_["merged"]) merged_.emplace(area[0], area[1]);
  }
  return is_same;
}

KeptResults& InventoryCache::results() {
  if (results_) return *results_;
  std::string stored;
  if (!earlier_.is_null()) stored = ReadFromCache(CacheEntryOf(run_, "results")).value_or("");
  // Another command may have written them since the summary was read.
  if (HashHex(stored) != StringAt(earlier_, "results")) stored.clear();
  results_.emplace(files_, std::move(stored));
  results_->Revise(stamps_.changed(), [&](const Json& spec) {
    const JobResult result = run_.workers().RunOne(
        {.kind = JobKind::kSurvey, .spec = CompactJson(spec), .label = "changed files"});
    const bool is_sound = result.failure.empty() && result.withheld.empty() && !had_passing_fault;
    return is_sound ? ParseJson(result.bytes, "a worker's answer") : Json();
  });
  return *results_;
}

std::vector<Json> InventoryCache::Keep(const std::vector<ResultKey>& keys,
                                       const JobResult& result) {
  for (const std::string& path : result.withheld) {
    run_.progress().Note(
        fmt::format("{} killed the workers that read it, and was left unread.", path));
    // The next run may well be able to read it.
    is_worth_saving_ = false;
  }
  Json answer = ParseJson(result.bytes, "a shard");
  if (IsTrue(answer, "unsure")) is_worth_saving_ = false;
  return results().Keep(keys, std::move(answer));
}

bool InventoryCache::IsNewToManifest(const std::string& area_id, std::uint64_t shard) {
  return std::exchange(merged_[area_id], shard) != shard;
}

void InventoryCache::Save(bool is_complete, const std::function<void()>& save_manifest) {
  if (!is_worth_saving_ || had_passing_fault) return save_manifest();
  Json summary = {{"key", key_}, {"outcome", ""}, {"merged", Json::array()}};
  std::future<std::string> stamps = std::async(std::launch::async, [&] {
    if (earlier_.is_null()) {
      for (const std::string_view folder : {kInventoryCacheFolder, std::string_view("trees")})
        PruneCache(folder);
    }
    summary["results"] = results().Store(CacheEntryOf(run_, "results"));
    for (const auto& [area, shard] : merged_)
      summary["merged"].push_back(Json::array({area, shard}));
    return stamps_.Record(results().FilesThatMatter());
  });
  save_manifest();
  const std::string record = stamps.get();
  if (is_complete) summary["outcome"] = OutcomeOfInventory(run_);
  const std::string line = CompactJson(summary);
  KeepPiecesInCache(CacheEntryOf(run_, "stamps"),
                    std::array<std::string_view, 3>{line, "\n", record});
}

}  // namespace toolsweep
