#include "cli/commands.h"

#include <algorithm>
#include <cerrno>
#include <map>

#include "cli/console_progress.h"
#include "cli/dry_run_view.h"
#include "cli/explain.h"
#include "cli/views.h"
#include "coordinator/phases/audit/audit.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/integrate.h"
#include "coordinator/phases/inventory.h"
#include "coordinator/phases/pipeline.h"
#include "coordinator/phases/summary.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/verify.h"
#include "shards/changes.h"
#include "shards/tool_kind.h"
#include "support/error.h"
#include "support/text.h"
#include "worker/service/worker.h"

namespace toolsweep {
namespace {

/// What a command has to say above the status, and how it ends.
struct Outcome {
  ExitCode code = ExitCode::kOk;
  std::string text;
};

void RequirePhase(const Manifest& manifest, Phase earliest, std::string_view command) {
  if (manifest.phase() >= earliest) return;
  throw InputError("it is too early to {}: the run is in the {} phase. Next: {}", command,
                   PhaseName(manifest.phase()), NextCommand(manifest));
}

std::string GateViewIfWaiting(const Manifest& manifest, const Arguments& arguments) {
  const bool shown = manifest.phase() == Phase::kGate && !arguments.json;
  return shown ? GateView(manifest, TerminalWidth(stdout)) : "";
}

ExitCode CodeForResults(const Manifest& manifest) {
  return HasFailedTool(manifest) ? ExitCode::kFailed : ExitCode::kOk;
}

Outcome PipelineCommand(Run& run, const Arguments& arguments) {
  Resume(run);
  const bool was_done = run.manifest().phase() == Phase::kDone;
  if (was_done && !fs::exists(run.root() / kReportPath)) Reopen(run.manifest(), Phase::kAudit);
  if (!RunThrough(run, Phase::kAudit)) {
    return {ExitCode::kWaitingForPerson, GateViewIfWaiting(run.manifest(), arguments)};
  }
  if (was_done) return {CodeForResults(run.manifest())};
  return {
      CountFlaggedHunks(run.manifest()) > 0 ? ExitCode::kFailed : CodeForResults(run.manifest()),
      AuditView(run.manifest())};
}

Outcome InventoryCommand(Run& run, const Arguments& arguments) {
  const InventoryChanges changes(run.manifest());
  ReopenInventory(run.manifest());
  Resume(run);
  RunInventory(run);
  return {.text = GateViewIfWaiting(run.manifest(), arguments) + changes.Describe(run.manifest())};
}

Outcome IntegrateCommand(Run& run, const Arguments&) {
  Resume(run);
  if (run.manifest().phase() == Phase::kGate) Advance(run.manifest());
  RequirePhase(run.manifest(), Phase::kIntegrate, "integrate");
  RunThrough(run, Phase::kIntegrate);
  return {CodeForResults(run.manifest())};
}

Outcome VerifyCommand(Run& run, const Arguments&) {
  Resume(run);
  // Work that lies outside the scope may have held the run back.
  for (const Phase idle : {Phase::kGate, Phase::kIntegrate}) {
    if (run.manifest().phase() == idle) Advance(run.manifest());
  }
  RequirePhase(run.manifest(), Phase::kVerify, "verify");
  const bool was_done = run.manifest().phase() == Phase::kDone;
  Reopen(run.manifest(), Phase::kVerify);
  if (!RunVerification(run, /*again=*/true)) return {ExitCode::kFailed};
  if (was_done && run.manifest().phase() == Phase::kAudit) RunAudit(run);
  return {CodeForResults(run.manifest())};
}

Outcome AuditCommand(Run& run, const Arguments&) {
  if (run.manifest().phase() == Phase::kDetect)
    RequirePhase(run.manifest(), Phase::kInventory, "audit");
  if (run.manifest().phase() == Phase::kAudit) Rewind(run.manifest());
  RunAudit(run);
  return {CountFlaggedHunks(run.manifest()) > 0 ? ExitCode::kFailed : ExitCode::kOk,
          AuditView(run.manifest())};
}

std::string DescribeApproval(const Json& tool) {
  if (!Member(tool, "drive").is_object()) {
    return "It has no `drive`, so integration will skip it and leave the wiring to you.";
  }
  if (LeavesLastClick(tool)) return "It is fill-only: the last click stays with the user.";
  return MutationOf(tool) == Mutation::kNone ? "It only reads." : "It submits without a click.";
}

std::string DescribeDecision(std::string_view verb, const std::vector<std::string>& ids) {
  return OneLine(fmt::format("{} {}{}{}.", verb, Count(ids.size(), "tool"), ids.empty() ? "" : ": ",
                             Shorten(Join(ids, ", "), 400))) +
         "\n";
}

Outcome ApproveCommand(Run& run, const Arguments& arguments) {
  Manifest& manifest = run.manifest();
  std::string text;
  if (arguments.ids.empty()) {
    text = DescribeDecision("Approved",
                            ApproveInBulk(manifest, arguments.read_only, arguments.client));
  } else {
    const std::string& id = arguments.ids.front();
    ApproveTool(
        manifest, id,
        {arguments.note, arguments.fill_only, arguments.production_effect, arguments.lift_gate});
    text = fmt::format("Approved {}. {}\n", OneLine(id), DescribeApproval(*manifest.FindTool(id)));
  }
  run.Save();
  return {.text = text};
}

Outcome RejectCommand(Run& run, const Arguments& arguments) {
  const std::vector<std::string> ids =
      arguments.rest ? UndecidedTools(run.manifest()) : arguments.ids;
  RejectTools(run.manifest(), ids);
  run.Save();
  return {.text = DescribeDecision("Rejected", ids)};
}

Outcome RemoveCommand(Run& run, const Arguments& arguments) {
  const std::vector<std::string> removed = RemoveTools(run, arguments.ids);
  std::string text = DescribeDecision("Removed", removed);
  for (const std::string& id : arguments.ids) {
    if (std::find(removed.begin(), removed.end(), id) != removed.end()) continue;
    text += fmt::format("{} was not in the code, and is rejected.\n", OneLine(id));
  }
  return {.text = text};
}

Outcome RetryCommand(Run& run, const Arguments& arguments) {
  RetryTools(run.manifest(), arguments.ids);
  run.Save();
  return {.text = DescribeDecision("Will retry", arguments.ids)};
}

Outcome PolicyCommand(Run& run, const Arguments& arguments) {
  SetPolicy(run.manifest(),
            {arguments.commit_policy, arguments.commit_state, arguments.disposable_data},
            run.git() != nullptr);
  run.Save();
  return {.text = fmt::format("Policy: {}{}. The apps' data is {}declared disposable.\n",
                              arguments.commit_policy,
                              arguments.commit_state ? ", with the manifest and report" : "",
                              arguments.disposable_data ? "" : "not ")};
}

void PrintResult(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  // A reader such as `head` may leave early. A full disk is another matter.
  if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && errno != EPIPE)
    ThrowSystemError("write", "the output");
}

ExitCode Show(const Manifest& manifest, const Arguments& arguments, const Outcome& outcome) {
  PrintResult(arguments.json ? PrettyJson(StatusJson(manifest))
                             : outcome.text + StatusView(manifest));
  return outcome.code;
}

ExitCode ShowDryRun(Run& run, const Arguments& arguments) {
  RequirePhase(run.manifest(), Phase::kGate, "integrate");
  const DryRun preview = PreviewIntegration(run, arguments.undecided);
  PrintResult(arguments.json ? PrettyJson(DryRunJson(preview)) : preview.patch);
  std::fputs(DryRunSummary(preview).c_str(), stderr);
  return ExitCode::kOk;
}

}  // namespace

ExitCode Execute(const Arguments& arguments) {
  if (arguments.command == "worker") {
    RunWorker(arguments.address, arguments.worker_name);
    return ExitCode::kOk;
  }
  if (!fs::is_directory(arguments.folder)) throw InputError("{} is not a folder", arguments.folder);
  const fs::path root = fs::canonical(arguments.folder);
  if (arguments.command == "status") {
    return Show(ReadManifest(root).value_or(Manifest()), arguments, {});
  }

  if (arguments.command == "explain") {
    Manifest manifest = ReadManifest(root).value_or(Manifest());
    const Json explanation = Explain(root, manifest, arguments.subject);
    PrintResult(arguments.json ? PrettyJson(explanation) : ExplanationView(explanation));
    return ExitCode::kOk;
  }

  static const std::map<std::string, Outcome (*)(Run&, const Arguments&)> commands = {
      {"run", PipelineCommand},  {"inventory", InventoryCommand}, {"integrate", IntegrateCommand},
      {"verify", VerifyCommand}, {"audit", AuditCommand},         {"approve", ApproveCommand},
      {"reject", RejectCommand}, {"remove", RemoveCommand},       {"retry", RetryCommand},
      {"policy", PolicyCommand}};
  ConsoleProgress progress(stderr);
  Run run({root, fs::read_symlink("/proc/self/exe"), arguments.workers, arguments.headed,
           arguments.dry_run},
          progress);
  if (arguments.takes_scope) {
    SetScope(run.manifest(), arguments.scope);
    // A first inventory checks it once there are areas.
    if (!run.manifest().areas().empty()) CheckScope(run.manifest());
  }
  if (arguments.dry_run) return ShowDryRun(run, arguments);
  const Outcome outcome = commands.at(arguments.command)(run, arguments);
  progress.ClearLine();
  return Show(run.manifest(), arguments, outcome);
}

}  // namespace toolsweep
