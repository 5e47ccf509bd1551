#include "coordinator/phases/verify/verify.h"
#include "cli/console_run.h"
#include "cli/options.h"
#include "coordinator/phases/audit/audit.h"
#include "coordinator/phases/bridge/served_tools.h"
#include "coordinator/phases/pipeline.h"
#include "coordinator/phases/transitions.h"

namespace toolsweep {
namespace {

ExitCode ExecuteVerify(const Arguments& arguments) {
  ConsoleRun console(arguments);
  Run& run = console.run();
  Resume(run);
  // Work that lies outside the scope may have held the run back.
  for (const Phase idle : {Phase::kGate, Phase::kIntegrate}) {
    if (run.manifest().phase() == idle) Advance(run.manifest());
  }
  TakeUpBridgedTools(run.manifest(), arguments.Text("--bridge"));
  console.RequirePhase(Phase::kVerify);
  const bool was_done = run.manifest().phase() == Phase::kDone;
  Reopen(run.manifest(), Phase::kVerify);
  if (!RunVerification(run, /*again=*/true)) return console.Finish("", ExitCode::kFailed);
  if (was_done && run.manifest().phase() == Phase::kAudit) RunAudit(run);
  return console.Finish("", console.CodeForTools());
}

}  // namespace

Subcommand VerifySubcommand() {
  return {
      .name = "verify",
      .section = HelpSection::kRun,
      .rank = 4,
      .purpose = "Prove every integrated tool in a browser, for each role",
      .details =
          "It starts the app if need be, and writes to its server only where you have allowed "
          "that.",
      .options = {{.name = "--bridge",
                   .value = "URL",
                   .help = "Where the edge bridge answers; kept for later runs"},
                  JsonOption()},
      .groups = {ScopeOptions(), WorkerOptions(), VerificationOptions()},
      .examples = {{"verify", "Check all tools again"},
                   {"verify --area tickets --headed", "Watch the checks of one area"}},
      .execute = ExecuteVerify,
  };
}

}  // namespace toolsweep
