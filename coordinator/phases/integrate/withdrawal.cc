#include "coordinator/phases/integrate/withdrawal.h"

#include <set>

#include "coordinator/phases/audit/audit.h"
#include "coordinator/phases/baseline.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/batch.h"
#include "coordinator/phases/integrate/journal.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/spec/spec.h"
#include "coordinator/phases/transitions.h"
#include "shards/finish.h"
#include "support/error.h"

namespace toolsweep {
namespace {

void Withdraw(Run& run, const std::vector<Json*>& tools, bool by_name) {
  Batch batch = BatchPlanner(run).Plan({.withdrawing = tools, .by_name = by_name});
  BeginBatch(run, batch);
  // In the same write as the record of the batch, so that a crash leaves both or neither.
  for (Json* tool : tools) {
    if (by_name) MarkRejected(run.manifest(), *tool);
  }
  CompleteBatch(run, batch);
}

}  // namespace

std::vector<Json*> ToolsToWithdraw(Manifest& manifest) {
  std::vector<Json*> tools;
  for (Json& tool : manifest.tools()) {
    if (NeedsWithdrawal(tool)) tools.push_back(&tool);
  }
  return tools;
}

void WithdrawTools(Run& run) {
  RecoverBatch(run);
  UpdateBaseline(run);
  const std::vector<Json*> tools = ToolsToWithdraw(run.manifest());
  if (tools.empty()) return;
  for (Json* tool : tools) {
    if (!IsTrue(*tool, "vanished") || !IsAccepted(*tool)) continue;
    SkipTool(run, *tool, kWiringCheck,
             fmt::format("its action in {} has changed or is gone", OwnFile(*tool)));
  }
  ReportVanishedTools(run.manifest());
  Withdraw(run, tools, /*by_name=*/false);
  for (const Json* tool : tools) {
    run.progress().Note(fmt::format("Took {} out of the code.", IdOf(*tool)));
  }
}

std::vector<std::string> RemoveTools(Run& run, const std::vector<std::string>& ids) {
  Manifest& manifest = run.manifest();
  std::set<Json*> tools;
  for (const std::string& id : ids) tools.insert(&ToolNamed(manifest, id));
  RecoverBatch(run);
  std::vector<Json*> in_code;
  std::vector<std::string> removed;
  for (Json* tool : tools) {
    if (IsWiredByOthers(*tool)) {
      throw InputError("toolsweep did not add {}, so it cannot tell which code is the tool's",
                       IdOf(*tool));
    }
    if (IsWired(*tool) || tool->contains("formerEdits")) in_code.push_back(tool);
    if (IsWired(*tool)) removed.push_back(IdOf(*tool));
  }
  if (!in_code.empty()) Withdraw(run, in_code, /*by_name=*/true);
  for (Json* tool : tools) MarkRejected(manifest, *tool);
  ReportVanishedTools(manifest);
  ReportSecurityFindings(manifest);
  if (manifest.phase() == Phase::kDone) {
    WriteReport(run);
  } else if (!Member(Member(manifest.pipeline(), "setup"), "harnessInstalled").empty()) {
    WriteSpec(run);
  }
  run.Save();
  return removed;
}

}  // namespace toolsweep
