#include "coordinator/phases/integrate/dry_run.h"

#include "coordinator/phases/baseline.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/batch.h"
#include "coordinator/phases/integrate/integrate.h"
#include "coordinator/phases/integrate/withdrawal.h"
#include "coordinator/phases/transitions.h"
#include "shards/scope.h"

namespace toolsweep {

DryRun PreviewIntegration(Run& run, bool with_undecided) {
  Manifest& manifest = run.manifest();
  Rewind(manifest);
  UpdateBaseline(run);
  DryRun result;
  result.shows_undecided = manifest.CountWith(Status::kDiscovered) > 0 &&
                           (with_undecided || manifest.CountWith(Status::kApproved) == 0);
  std::vector<Json*> wanted;
  const Scope scope = ScopeOf(manifest);
  for (Json& tool : manifest.tools()) {
    if (!scope.HoldsTool(tool)) continue;
    if (StatusOf(tool) == Status::kApproved) {
      if (const std::optional<std::string> missing = MissingApproval(tool)) {
        result.tools.push_back({.id = IdOf(tool), .refusal = *missing});
      } else if (!NeedsWithdrawal(tool)) {
        wanted.push_back(&tool);
      }
    } else if (result.shows_undecided && StatusOf(tool) == Status::kDiscovered && !IsGated(tool)) {
      SetStatus(tool, Status::kApproved);
      wanted.push_back(&tool);
    }
  }

  BatchRequest request{.withdrawing = ToolsToWithdraw(manifest)};
  for (const std::vector<Json*>& tools : InBatches(manifest, wanted)) {
    request.adding.insert(request.adding.end(), tools.begin(), tools.end());
  }
  std::erase_if(request.adding, [](const Json* tool) { return NeedsWithdrawal(*tool); });
  Batch batch = BatchPlanner(run).Plan(request);
  result.patch = batch.changes.Patch(run.git() != nullptr ? run.git()->prefix() : "");
  result.files = batch.changes.Paths();
  for (const Json* tool : request.adding) {
    std::set<std::string> files;
    for (const Json& edit : batch.edits[IdOf(*tool)]) {
      if (!edit.contains("setup")) files.insert(StringAt(edit, "path"));
    }
    result.tools.push_back(
        {IdOf(*tool), {files.begin(), files.end()}, batch.refusals[IdOf(*tool)]});
  }
  for (const Json* tool : request.withdrawing) result.withdrawn.push_back(IdOf(*tool));
  return result;
}

}  // namespace toolsweep
