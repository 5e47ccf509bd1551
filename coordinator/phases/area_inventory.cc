#include "coordinator/phases/area_inventory.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "shards/scope.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

struct PendingArea {
  std::string id;
  std::string app;
  std::vector<ResultKey> files;
  /// Those of `files` that a worker has to analyse.
  std::vector<ResultKey> stale;
  std::string spec;
};

PendingArea PlanArea(AreaWork work, const Json& app, const KeptResults& kept) {
  PendingArea area{.id = std::move(work.area_id), .app = AppName(app)};
  const std::string setting = HashHex(CompactJson(app)) + area.id;
  Json files = Json::array();
  std::set<std::string_view> assumed;
  for (Json& file : work.files) {
    const ResultKey& key =
        area.files.emplace_back(ResultKey{fmt::format("{}/{}", area.id, StringAt(file, "path")),
                                          HashOf(setting + CompactJson(file))});
    if (!kept.Find(key).empty()) continue;
    area.stale.push_back(key);
    files.push_back(std::move(file));
    kept.AddKnownSearches(key, assumed);
  }
  if (!area.stale.empty()) {
    area.spec = CompactJson(
        {{"area", area.id}, {"app", app}, {"assumed", assumed}, {"files", std::move(files)}});
  }
  return area;
}

/// The largest first, so that none is left to run alone at the end. The areas of an app stay
/// together, since a worker can hold only so many parsed files.
std::vector<Job> JobsInOrder(std::vector<PendingArea>& areas) {
  std::map<std::string, std::size_t> files_of_app;
  for (const PendingArea& area : areas) files_of_app[area.app] += area.stale.size();
  std::ranges::stable_sort(areas, std::greater(), [&](const PendingArea& area) {
    return std::tuple(files_of_app[area.app], std::string_view(area.app), area.stale.size());
  });
  std::vector<Job> jobs;
  jobs.reserve(areas.size());
  for (PendingArea& area : areas) {
    jobs.push_back({.kind = JobKind::kInventory,
                    .spec = std::move(area.spec),
                    .weight = areas.size() - jobs.size(),
                    .label = area.id,
                    .family = area.app});
  }
  return jobs;
}

/// `fresh` holds the results of the area's stale files, which the cache has by now as well.
void MergeArea(const PendingArea& area, std::vector<Json> fresh, InventoryCache& cache,
               ShardIntake& intake) {
  std::string hashes;
  for (const ResultKey& file : area.files) hashes += HashHex(cache.results().Find(file));
  if (!cache.IsNewToManifest(area.id, HashOf(hashes))) return intake.MarkUnchanged(area.id);

  std::vector<Json> parts;
  std::size_t taken = 0;
  for (const ResultKey& file : area.files) {
    const bool is_fresh = taken < fresh.size() && area.stale[taken].subject == file.subject;
    parts.push_back(is_fresh ? std::move(fresh[taken++])
                             : ParseJson(cache.results().Find(file), "the cache"));
  }
  Json shard = ComposeShard(area.id, std::move(parts));
  CheckShard(shard, area.id);
  const bool is_all_new = taken > 0 && taken == area.files.size();
  is_all_new ? intake.MergeNew(std::move(shard)) : intake.MergeCached(std::move(shard));
}

}  // namespace

std::vector<std::string> InventoryPendingAreas(Run& run, const std::vector<AppSurvey>& surveys,
                                               InventoryCache& cache, ShardIntake& intake) {
  const Manifest& manifest = run.manifest();
  std::vector<AreaWork> work = AssignFiles(manifest.areas(), surveys);
  const Scope scope = ScopeOf(manifest);
  std::vector<PendingArea> areas;
  for (std::size_t place = 0; place < work.size(); ++place) {
    const Json& entry = manifest.areas()[place];
    if (!IsPending(entry) || !scope.HoldsArea(entry)) continue;
    PendingArea area = PlanArea(std::move(work[place]), AppForAnalysis(manifest.AppOfArea(entry)),
                                cache.results());
    if (area.stale.empty()) {
      MergeArea(area, {}, cache, intake);
    } else {
      areas.push_back(std::move(area));
    }
  }

  std::set<std::string> blockers;
  run.progress().Begin("inventory", areas.size());
  run.workers().Run(JobsInOrder(areas), [&](JobResult& result) {
    const PendingArea& area = areas[result.index];
    run.progress().Step(area.id);
    if (!result.failure.empty()) {
      blockers.insert(fmt::format("The area {} could not be read: {}.", area.id, result.failure));
      return;
    }
    MergeArea(area, cache.Keep(area.stale, result), cache, intake);
  });
  return {blockers.begin(), blockers.end()};
}

}  // namespace toolsweep
