#include "coordinator/phases/inventory.h"

#include <future>

#include "coordinator/map/area_map.h"
#include "coordinator/phases/detection.h"
#include "coordinator/phases/roles/login_proposal.h"
#include "coordinator/phases/transitions.h"
#include "shards/finish.h"
#include "shards/merge.h"
#include "shards/scope.h"
#include "support/durable.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Merges shards in sequence, and deletes each once a saved manifest holds it.
class ShardIntake {
 public:
  explicit ShardIntake(Run& run) : run_(run), merger_(run.manifest()) {}

  void Merge(Json shard) {
    unsaved_.push_back(run_.state().ShardPath(StringAt(shard, "area")));
    merger_.Merge(std::move(shard));
    if (Clock::now() >= next_save_) Save();
  }

  void Save() {
    const Clock::time_point start = Clock::now();
    // Manifest first: deleting a shard earlier would lose its area on a crash.
    run_.Save();
    RemoveDurably(std::exchange(unsaved_, {}));
    // Saves take longer as the manifest grows. Spacing them likewise keeps the total linear.
    const Clock::time_point end = Clock::now();
    next_save_ = end + std::max<Clock::duration>(kShortestPause, 20 * (end - start));
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kShortestPause{2};

  Run& run_;
  ShardMerger merger_;
  std::vector<fs::path> unsaved_;
  Clock::time_point next_save_ = Clock::now() + kShortestPause;
};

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

std::vector<AppSurvey> SurveyApps(Run& run, const FileIndex& files) {
  const std::vector<Json*> apps = run.manifest().Apps();
  std::vector<Job> jobs;
  for (const Json* app : apps) {
    Json other_roots = Json::array();
    for (const Json* other : apps) {
      if (other != app) other_roots.push_back(StringAt(*other, "root", "."));
    }
    jobs.push_back({.kind = JobKind::kSurvey,
                    .spec = CompactJson({{"app", *app}, {"otherRoots", other_roots}}),
                    .weight = files.Under(RootOf(*app)).size()});
  }

  std::vector<AppSurvey> surveys(apps.size());
  run.progress().Begin("map", jobs.size());
  run.workers().Run(std::move(jobs), [&](JobResult& result) {
    const std::string name = AppName(*apps[result.index]);
    if (!result.failure.empty()) throw Error("cannot map the app {}: {}", name, result.failure);
    surveys[result.index] = {name, Json::parse(result.bytes)};
    run.progress().Step(name);
  });

  Json unread = Json::array();
  for (const AppSurvey& survey : surveys) {
    for (const Json& problem : Member(survey.survey, "problems")) unread.push_back(problem);
  }
  run.manifest().pipeline()["unread"] = std::move(unread);
  return surveys;
}

void InventoryPendingAreas(Run& run, const std::vector<AppSurvey>& surveys) {
  Manifest& manifest = run.manifest();
  std::vector<AreaWork> work = AssignFiles(manifest.areas(), surveys);
  std::vector<std::string> ids;
  std::vector<Job> jobs;
  const Scope scope = ScopeOf(manifest);
  for (std::size_t i = 0; i < work.size(); ++i) {
    const Json& area = manifest.areas()[i];
    if (!IsPending(area) || !scope.HoldsArea(area)) continue;
    ids.push_back(work[i].area_id);
    const Json spec = {{"area", ids.back()},
                       {"app", manifest.AppOfArea(area)},
                       {"files", std::move(work[i].files)}};
    jobs.push_back(
        {.kind = JobKind::kInventory, .spec = CompactJson(spec), .weight = work[i].bytes});
  }

  ShardIntake intake(run);
  std::map<std::string, std::string> failures;
  run.progress().Begin("inventory", jobs.size());
  run.workers().Run(std::move(jobs), [&](JobResult& result) {
    const std::string& id = ids[result.index];
    run.progress().Step(id);
    if (!result.failure.empty()) {
      failures[id] = fmt::format("The area {} could not be read: {}.", id, result.failure);
      return;
    }
    Json shard = Json::parse(result.bytes);
    CheckShard(shard, id);
    PublishFile(run.state().ShardPath(id), result.bytes);
    intake.Merge(std::move(shard));
  });

  std::vector<std::string> blockers;
  blockers.reserve(failures.size());
  for (const auto& failure : failures) blockers.push_back(failure.second);
  manifest.SetBlockers("inventory", blockers);
  if (blockers.empty()) LeaveInventory(manifest);
  intake.Save();
  if (!blockers.empty()) {
    throw Error("{}\nTo go on without an area, set its status to \"inventoried\" in {}",
                Join(blockers, "\n"), kManifestPath);
  }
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
    intake.Merge(std::move(shard));
  }
  intake.Save();
}

void ReopenInventory(Manifest& manifest) {
  if (manifest.phase() < Phase::kGate) return;
  ReturnToInventory(manifest);
  const Scope scope = ScopeOf(manifest);
  for (Json& area : manifest.areas()) {
    if (StringAt(area, "status") == "inventoried" && scope.HoldsArea(area))
      area["status"] = "pending";
  }
}

std::vector<AppSurvey> SurveyRepository(Run& run) {
  const Snapshot snapshot = TakeSnapshot(run);
  run.workers().SetWorkspace(run.root(), snapshot.files.paths());
  return SurveyApps(run, snapshot.files);
}

void RunInventory(Run& run) {
  Manifest& manifest = run.manifest();
  if (manifest.phase() == Phase::kInventory && !manifest.areas().empty() &&
      !HasPendingArea(manifest)) {
    LeaveInventory(manifest);
    return run.Save();
  }

  // The workers start up while git lists the files.
  std::future<Snapshot> listing = std::async(std::launch::async, TakeSnapshot, std::ref(run));
  WorkerPool& workers = run.workers();
  workers.Warm();
  const Snapshot snapshot = listing.get();
  workers.SetWorkspace(run.root(), snapshot.files.paths());
  if (!RecordApps(manifest, snapshot)) {
    throw InputError(
        "found no web front end in {}: no package that builds one, and no HTML site. toolsweep "
        "adds tools to pages that run in a browser; for a back end alone, use a classic MCP "
        "server\n{}",
        run.root().string(), Join(manifest.Blockers(), "\n"));
  }

  if (manifest.phase() == Phase::kDetect) {
    if (StringAt(manifest.pipeline(), "baselineSha").empty()) RecordBaseline(run, snapshot.dirty);
    manifest.pipeline().emplace("baselineDirty", Json::array());
    Advance(manifest);
  }
  const std::vector<AppSurvey> surveys = SurveyApps(run, snapshot.files);
  manifest.areas() = MapAreas(manifest.areas(), surveys);
  CheckScope(manifest);
  run.Save();
  InventoryPendingAreas(run, surveys);
}

}  // namespace toolsweep
