#include "coordinator/phases/inventory.h"

#include <algorithm>
#include <future>

#include "coordinator/map/area_map.h"
#include "coordinator/phases/area_inventory.h"
#include "coordinator/phases/baseline.h"
#include "coordinator/phases/cache/inventory_cache.h"
#include "coordinator/phases/cache/kept_listing.h"
#include "coordinator/phases/detection.h"
#include "coordinator/phases/roles/login_proposal.h"
#include "coordinator/phases/shard_intake.h"
#include "coordinator/phases/transitions.h"
#include "shards/finish.h"
#include "shards/merge.h"
#include "shards/scope.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Remembers where to return to, should the inventory turn up nothing to decide.
void ReturnToInventory(Manifest& manifest) {
  if (manifest.phase() > Phase::kGate) {
    manifest.pipeline()["returnTo"] = PhaseName(manifest.phase());
  }
  Reopen(manifest, Phase::kInventory);
}

void LeaveInventory(Manifest& manifest) {
  FinishInventory(manifest);
  ProposeLogins(manifest);
  ReportUntouchableTools(manifest);
  const std::optional<Phase> earlier = ParsePhase(StringAt(manifest.pipeline(), "returnTo"));
  manifest.pipeline().erase("returnTo");
  manifest.Log(fmt::format("inventory: {} in {}", Count(manifest.tools().size(), "tool"),
                           Count(manifest.areas().size(), "area")));
  Advance(manifest);
  if (earlier && manifest.CountWith(Status::kDiscovered) == 0) {
    manifest.set_phase(*earlier);
    Rewind(manifest);
  }
}

/// The largest app's survey takes longest, and the other workers would wait for it. They parse that
/// app's files meanwhile, which helps only workers that share a cache.
void AddParsingAhead(std::vector<Job>& surveys, const WorkerPool& workers) {
  if (surveys.empty() || !workers.address().empty()) return;
  const Job largest = *std::ranges::max_element(surveys, {}, &Job::weight);
  Json spec = ParseJson(largest.spec, "a job");
  for (std::size_t share = 0, shares = workers.WorkerPids().size(); share + 1 < shares; ++share) {
    spec["share"] = share;
    spec["shares"] = shares - 1;
    surveys.push_back({.kind = JobKind::kParseAhead,
                       .spec = CompactJson(spec),
                       .max_attempts = 1,
                       .label = largest.label});
  }
}

std::vector<AppSurvey> SurveyApps(Run& run, const FileIndex& files, InventoryCache& cache) {
  const std::vector<Json*> apps = run.manifest().Apps();
  std::vector<AppSurvey> surveys;
  std::vector<Job> jobs;
  std::vector<std::pair<std::size_t, ResultKey>> subjects;
  for (const Json* app : apps) {
    Json other_roots = Json::array();
    for (const Json* other : apps) {
      if (other != app) other_roots.push_back(StringAt(*other, "root", "."));
    }
    const std::string name = AppName(*app);
    std::string spec =
        CompactJson({{"app", AppForAnalysis(*app)}, {"otherRoots", std::move(other_roots)}});
    const ResultKey key{name, HashOf(spec)};
    const std::string_view known = cache.results().Find(key);
    surveys.push_back({name, known.empty() ? Json() : ParseJson(known, "the cache")});
    if (!known.empty()) continue;
    subjects.emplace_back(surveys.size() - 1, key);
    jobs.push_back({.kind = JobKind::kSurvey,
                    .spec = std::move(spec),
                    .weight = files.Under(RootOf(*app)).size(),
                    .label = name,
                    .family = name});
  }

  run.progress().Begin("map", jobs.size());
  AddParsingAhead(jobs, run.workers());
  run.workers().Run(std::move(jobs), [&](JobResult& result) {
    const auto& [place, key] = subjects[result.index];
    if (!result.failure.empty())
      throw Error("cannot map the app {}: {}", key.subject, result.failure);
    surveys[place].survey = std::move(cache.Keep({key}, result)[0]);
    run.progress().Step(key.subject);
  });

  Json unread = Json::array();
  for (const AppSurvey& survey : surveys) {
    for (const Json& problem : Member(survey.survey, "problems")) unread.push_back(problem);
  }
  run.manifest().pipeline()["unread"] = std::move(unread);
  return surveys;
}

std::vector<Json*> AreasDoneInScope(Manifest& manifest) {
  const Scope scope = ScopeOf(manifest);
  std::vector<Json*> areas;
  for (Json& area : manifest.areas()) {
    if (StringAt(area, "status") == "inventoried" && scope.HoldsArea(area)) areas.push_back(&area);
  }
  return areas;
}

void ReopenAreas(Manifest& manifest) {
  ReturnToInventory(manifest);
  for (Json* area : AreasDoneInScope(manifest)) (*area)["status"] = "pending";
}

}  // namespace

void MergeLeftoverShards(Run& run) {
  const std::vector<std::string> ids = run.state().LeftoverShards();
  if (ids.empty()) return;
  ShardIntake intake(run);
  for (const std::string& id : ids) {
    const fs::path path = run.state().ShardPath(id);
    Json shard;
    try {
      shard = ParseJson(ReadFile(path), path.filename().string());
      CheckShard(shard, id);
    } catch (const Error& error) {
      RenameDurably(path, path.string() + ".damaged");
      run.progress().Note(fmt::format("Set aside {} as damaged: {}", path.string(), error.what()));
      continue;
    }
    ReturnToInventory(run.manifest());
    intake.MergeLeftover(std::move(shard));
  }
  intake.Save();
}

std::vector<AppSurvey> SurveyRepository(Run& run) {
  const Snapshot snapshot = TakeSnapshot(run);
  run.workers().SetWorkspace(run.root(), snapshot.files.paths());
  InventoryCache cache(run, snapshot.files);
  return SurveyApps(run, snapshot.files, cache);
}

void RunInventory(Run& run, bool again) {
  Manifest& manifest = run.manifest();
  if (!again && manifest.phase() == Phase::kInventory && !manifest.areas().empty() &&
      !HasPendingArea(manifest)) {
    LeaveInventory(manifest);
    return run.Save();
  }

  WorkerPool& workers = run.workers();
  if (!InventoryCache::ExistsFor(run)) workers.Warm();
  RequireRestingCheckout(run);
  const Git* git = run.git();
  KeptListing listing(run.root(), git);
  // Only a baseline needs the dirty files.
  std::optional<Snapshot> recalled =
      manifest.phase() > Phase::kDetect ? listing.Recall() : std::nullopt;
  if (!recalled) listing.ReadAhead();
  const Snapshot snapshot = recalled ? std::move(*recalled) : SnapshotOf(run.root(), git);
  const std::future<void> keeping = std::async(std::launch::async, [&] {
    if (!recalled) listing.Keep(snapshot);
  });
  InventoryCache cache(run, snapshot.files);
  if (cache.has_changed_file()) workers.Warm(cache.is_empty() ? SIZE_MAX : 1);
  if (!RecordApps(manifest, snapshot)) {
    throw InputError(
        "found no web front end in {}: no package that builds one, and no HTML site. toolsweep "
        "adds tools to pages that run in a browser; for a back end alone, use a classic MCP "
        "server\n{}",
        run.root().string(), Join(manifest.Blockers(), "\n"));
  }

  const bool is_as_left = cache.CompareWithManifest();
  if (is_as_left && !cache.has_changed_file()) return;

  workers.SetWorkspace(run.root(), snapshot.files.paths());

  if (again) ReopenAreas(manifest);
  // What an earlier command inventoried may be older than the files.
  const bool reads_all = AreasDoneInScope(manifest).empty();
  if (manifest.phase() == Phase::kDetect) {
    if (StringAt(manifest.pipeline(), "baselineSha").empty()) RecordBaseline(run, snapshot.dirty);
    manifest.pipeline().emplace("baselineDirty", Json::array());
    Advance(manifest);
  }
  const std::vector<AppSurvey> surveys = SurveyApps(run, snapshot.files, cache);
  manifest.areas() = MapAreas(manifest.areas(), surveys);
  CheckScope(manifest);

  ShardIntake intake(run);
  const std::vector<std::string> blockers = InventoryPendingAreas(run, surveys, cache, intake);
  manifest.SetBlockers("inventory", blockers);
  cache.Save(reads_all && blockers.empty(), [&] {
    if (blockers.empty()) LeaveInventory(manifest);
    intake.Save();
  });
  if (!blockers.empty()) {
    throw Error("{}\nTo go on without an area, set its status to \"inventoried\" in {}",
                Join(blockers, "\n"), kManifestPath);
  }
}

}  // namespace toolsweep
