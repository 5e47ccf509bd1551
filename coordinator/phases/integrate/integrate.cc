#include "coordinator/phases/integrate/integrate.h"

#include <algorithm>

#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/app_checks.h"
#include "coordinator/phases/integrate/journal.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/transitions.h"
#include "shards/finish.h"
#include "support/error.h"

namespace toolsweep {
namespace {

class Integration {
 public:
  explicit Integration(Run& run) : run_(run), manifest_(run.manifest()) {}

  void AddTools(std::vector<Json*> tools) {
    const Batch batch = PlanAddition(run_, tools);
    std::erase_if(tools, [&](Json* tool) {
      auto refusal = batch.refusals.find(IdOf(*tool));
      if (refusal == batch.refusals.end()) return false;
      Skip(*tool, Member(*tool, "drive").is_object() ? kWiringCheck : kManualCheck,
           refusal->second);
      return true;
    });
    if (tools.empty()) return run_.Save();

    const std::optional<std::string> failure = ApplyIfSound(batch, manifest_.AppOf(*tools.front()));
    if (!failure) {
      CompleteBatch(run_, batch);
      for (const Json* tool : tools) run_.progress().Step(IdOf(*tool));
    } else if (tools.size() == 1) {
      Skip(*tools.front(), kBuildCheck, "with its edits, " + *failure);
      run_.Save();
    } else {
      const auto middle = tools.begin() + std::ssize(tools) / 2;
      AddTools({tools.begin(), middle});
      AddTools({middle, tools.end()});
    }
  }

 private:
  void Skip(Json& tool, std::string_view check, const std::string& reason) {
    SkipTool(run_, tool, check, reason);
    run_.progress().Step(IdOf(tool));
  }

  /// Leaves the batch in the work tree unless it breaks something, and otherwise says what.
  std::optional<std::string> ApplyIfSound(const Batch& batch, const Json& app) {
    BeginBatch(run_, batch);
    if (batch.changes.Paths().empty()) return std::nullopt;
    std::vector<CheckFailure> failures;
    try {
      failures = CheckApp(run_.root(), app);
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
    AbandonBatch(run_);
    auto [before, unmeasured] = baseline_failures_.try_emplace(AppName(app));
    if (unmeasured) before->second = CheckApp(run_.root(), app);
    if (std::optional<std::string> failure = FindNewFailure(before->second, failures)) {
      return failure;
    }
    manifest_.SetBlockers(
        topic,
        {fmt::format("No green build has checked toolsweep's edits. With or without them, {}",
                     Describe(before->second.front()))});
    BeginBatch(run_, batch);
    return std::nullopt;
  }

  Run& run_;
  Manifest& manifest_;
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

}  // namespace

std::vector<Json*> NextBatch(Manifest& manifest) {
  std::vector<Json*> waiting = manifest.ToolsWith(Status::kApproved);
  auto reads = [](const Json* tool) { return MutationOf(*tool) == Mutation::kNone; };
  if (std::any_of(waiting.begin(), waiting.end(), reads)) {
    std::erase_if(waiting, std::not_fn(reads));
  }
  std::vector<Json*> batch;
  while (!waiting.empty() && batch.size() < kToolsPerMixedBatch) {
    const Json& first = *waiting.front();
    const auto area_end = std::stable_partition(waiting.begin(), waiting.end(), [&](Json* tool) {
      return Member(*tool, "area") == Member(first, "area");
    });
    const bool fits = batch.size() + (area_end - waiting.begin()) <= kToolsPerMixedBatch;
    if (batch.empty() || (fits && &manifest.AppOf(first) == &manifest.AppOf(*batch.front()))) {
      batch.insert(batch.end(), waiting.begin(), area_end);
    }
    waiting.erase(waiting.begin(), area_end);
  }
  return batch;
}

void WithdrawTools(Run& run) {
  RecoverBatch(run);
  UpdateBaseline(run);
  // One at a time, since they may belong to several apps and are few.
  for (Json& tool : run.manifest().tools()) {
    if (!NeedsWithdrawal(tool)) continue;
    if (IsTrue(tool, "vanished") && IsAccepted(tool)) {
      SkipTool(run, tool, kWiringCheck,
               fmt::format("its action in {} has changed or is gone", OwnFile(tool)));
      ReportVanishedTools(run.manifest());
    }
    const Batch batch = PlanWithdrawal(run, {&tool});
    BeginBatch(run, batch);
    CompleteBatch(run, batch);
    run.progress().Note(fmt::format("Took {} out of the code.", IdOf(tool)));
  }
}

void RunIntegration(Run& run) {
  Manifest& manifest = run.manifest();
  RequireApprovals(manifest);
  WithdrawTools(run);

  Integration integration(run);
  run.progress().Begin("integrate", manifest.CountWith(Status::kApproved));
  for (std::vector<Json*> tools; !(tools = NextBatch(manifest)).empty();) {
    integration.AddTools(tools);
  }
  Advance(manifest);
  run.Save();
}

}  // namespace toolsweep
