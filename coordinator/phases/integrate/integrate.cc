#include "coordinator/phases/integrate/integrate.h"

#include <algorithm>

#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/app_checks.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/integrate/journal.h"
#include "coordinator/phases/integrate/withdrawal.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/transitions.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr int kPlanAttempts = 3;
constexpr std::size_t kToolsPerMixedBatch = 5;

/// Every tool needs the same runtime, so halving the batch would find none that builds.
bool BlamesTheRuntime(const std::string& failure) { return Contains(failure, "webmcp/runtime/"); }

class Integration {
 public:
  explicit Integration(Run& run)
      : run_(run), manifest_(run.manifest()), planner_(run), traces_(run) {}

  /// A file that has changed since it was planned is planned again.
  void AddTools(std::vector<Json*> tools) {
    for (int attempt = 1; attempt < kPlanAttempts; ++attempt) {
      try {
        return TryToAdd(tools);
      } catch (const StalePlan&) {
        RecoverBatch(run_);
        std::erase_if(tools, [](const Json* tool) { return StatusOf(*tool) != Status::kApproved; });
      }
    }
    TryToAdd(tools);
  }

  std::optional<std::string> ApplyIfSound(Batch& batch, const Json& own) {
    BeginBatch(run_, batch);
    if (batch.changes.Paths().empty()) return std::nullopt;
    for (const Json* app : AppsTouched(batch, own)) {
      if (std::optional<std::string> failure = FindFailureOf(batch, *app)) return failure;
    }
    return std::nullopt;
  }

 private:
  void TryToAdd(std::vector<Json*> tools) {
    Batch batch = planner_.Plan({.adding = tools});
    std::erase_if(tools, [&](Json* tool) {
      auto refusal = batch.refusals.find(IdOf(*tool));
      if (refusal == batch.refusals.end()) return false;
      Skip(*tool, WhyUnwired(*tool) ? kManualCheck : kWiringCheck, refusal->second);
      return true;
    });
    if (tools.empty()) return run_.Save();

    const std::optional<std::string> failure = ApplyIfSound(batch, manifest_.AppOf(*tools.front()));
    if (!failure) {
      CompleteBatch(run_, batch);
      for (const Json* tool : tools) run_.progress().Step(IdOf(*tool));
    } else if (tools.size() == 1 || BlamesTheRuntime(*failure)) {
      for (Json* tool : tools) Skip(*tool, kBuildCheck, "with its edits, " + *failure);
      run_.Save();
    } else {
      const auto middle = tools.begin() + std::ssize(tools) / 2;
      AddTools({tools.begin(), middle});
      AddTools({middle, tools.end()});
    }
  }

  void Skip(Json& tool, std::string_view check, const std::string& reason) {
    SkipTool(run_, tool, check, reason);
    run_.progress().Step(IdOf(tool));
  }

  /// The batch's own app, and any other in whose folder it edits code.
  std::vector<const Json*> AppsTouched(const Batch& batch, const Json& own) {
    std::vector<const Json*> touched = {&own};
    for (const auto& [path, edits] : batch.made) {
      const Json* nearest = &manifest_.AppAround(path, own);
      const bool is_code = StringAt(edits.front(), "step") != kOriginTrialNoted;
      if (is_code && std::count(touched.begin(), touched.end(), nearest) == 0) {
        touched.push_back(nearest);
      }
    }
    return touched;
  }

  std::vector<CheckFailure> Check(const Json& app) {
    std::vector<CheckFailure> failures;
    if (HasChecks(app))
      traces_.Watch([&] { failures = CheckApp(run_.root(), app, run_.progress()); });
    return failures;
  }

  /// Takes the batch back if it has one.
  std::optional<std::string> FindFailureOf(Batch& batch, const Json& app) {
    std::vector<CheckFailure> failures;
    try {
      failures = Check(app);
    } catch (...) {
      AbandonBatch(run_);
      throw;
    }
    const std::string topic = "build " + AppName(app);
    if (failures.empty()) {
      manifest_.SetBlockers(topic, {});
      return std::nullopt;
    }

    // Most apps build, so the state without our edits is measured only when it matters.
    auto [before, unmeasured] = baseline_failures_.try_emplace(AppName(app));
    if (unmeasured) {
      AbandonBatch(run_);
      before->second = Check(app);
    }
    std::optional<std::string> failure = FindNewFailure(before->second, failures);
    if (failure && !unmeasured) AbandonBatch(run_);
    if (failure) return failure;
    manifest_.SetBlockers(
        topic,
        {fmt::format("No green build has checked toolsweep's edits. With or without them, {}",
                     Describe(before->second.front()))});
    if (unmeasured) BeginBatch(run_, batch);
    return std::nullopt;
  }

  Run& run_;
  Manifest& manifest_;
  BatchPlanner planner_;
  BuildTraces traces_;
  std::map<std::string, std::vector<CheckFailure>> baseline_failures_;
};

void RequireApprovals(Manifest& manifest) {
  for (const Json* tool : manifest.ToolsWith(Status::kApproved)) {
    if (std::optional<std::string> missing = MissingApproval(*tool)) {
      throw InputError("{0} is marked as approved, but {1}. Decide with `toolsweep approve {0}`",
                       IdOf(*tool), *missing);
    }
  }
}

using ToolGroups = std::vector<std::vector<Json*>>;

/// In the order of their first tools.
ToolGroups GroupByArea(const std::vector<Json*>& tools) {
  ToolGroups areas;
  std::map<std::string, std::size_t> place_of_area;
  for (Json* tool : tools) {
    const auto [place, is_new] = place_of_area.try_emplace(StringAt(*tool, "area"), areas.size());
    if (is_new) areas.emplace_back();
    areas[place->second].push_back(tool);
  }
  return areas;
}

/// Each area joins the fullest batch of its app that has room for it, or else starts one.
void AppendBatches(const Manifest& manifest, const ToolGroups& areas, ToolGroups& batches) {
  std::map<const Json*, std::multimap<std::size_t, std::size_t>> places_by_room;
  for (const std::vector<Json*>& area : areas) {
    auto& open = places_by_room[&manifest.AppOf(*area.front())];
    const auto roomy = open.lower_bound(area.size());
    const std::size_t place = roomy != open.end() ? open.extract(roomy).mapped() : batches.size();
    if (place == batches.size()) batches.emplace_back();
    std::vector<Json*>& batch = batches[place];
    batch.insert(batch.end(), area.begin(), area.end());
    if (batch.size() < kToolsPerMixedBatch) open.emplace(kToolsPerMixedBatch - batch.size(), place);
  }
}

}  // namespace

std::vector<std::vector<Json*>> InBatches(const Manifest& manifest,
                                          const std::vector<Json*>& tools) {
  std::array<std::vector<Json*>, 2> reads_and_others;
  for (Json* tool : tools) {
    reads_and_others.at(MutationOf(*tool) == Mutation::kNone ? 0 : 1).push_back(tool);
  }
  ToolGroups batches;
  for (const std::vector<Json*>& kind : reads_and_others)
    AppendBatches(manifest, GroupByArea(kind), batches);
  return batches;
}

std::optional<std::string> ApplyIfSound(Run& run, Batch& batch, const Json& app) {
  return Integration(run).ApplyIfSound(batch, app);
}

void RunIntegration(Run& run) {
  Manifest& manifest = run.manifest();
  RequireApprovals(manifest);
  WithdrawTools(run);

  Integration integration(run);
  const std::vector<Json*> approved = manifest.ToolsWith(Status::kApproved);
  run.progress().Begin("integrate", approved.size());
  for (const std::vector<Json*>& tools : InBatches(manifest, approved)) integration.AddTools(tools);
  ReportSecurityFindings(manifest);
  Advance(manifest);
  run.Save();
}

}  // namespace toolsweep
