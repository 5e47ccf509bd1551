#include "cli/console_run.h"
#include "cli/gate_dialog.h"
#include "cli/options.h"
#include "cli/status_view.h"
#include "coordinator/phases/audit/audit.h"
#include "coordinator/phases/crawl/crawl.h"
#include "coordinator/phases/pipeline.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/freshness.h"
#include "coordinator/phases/verify/verify.h"

namespace toolsweep {
namespace {

ExitCode RunPipeline(const Arguments& arguments, bool crawl) {
  ConsoleRun console(arguments);
  Run& run = console.run();
  Resume(run);
  ReopenStaleTools(run);
  const bool was_done = run.manifest().phase() == Phase::kDone;
  if (was_done && !fs::exists(run.root() / kReportPath)) Reopen(run.manifest(), Phase::kAudit);
  // Its blockers are shown at the gate, like those of detection.
  if (crawl && RunThrough(run, Phase::kInventory)) RunCrawl(run);
  if (!RunThrough(run, Phase::kAudit)) {
    return console.Finish(console.GateViewIfWaiting(), ExitCode::kWaitingForPerson);
  }
  if (was_done && arguments.Has("--junit")) WriteJUnit(run);
  if (was_done) return console.Finish("", console.CodeForTools());
  return console.Finish(AuditView(run.manifest()), CountFlaggedHunks(run.manifest()) > 0
                                                       ? ExitCode::kFailed
                                                       : console.CodeForTools());
}

ExitCode ExecuteRun(const Arguments& arguments) {
  const ExitCode code = RunPipeline(arguments, arguments.Has("--crawl"));
  return OfferGate(arguments, code, [&] { return RunPipeline(arguments, /*crawl=*/false); });
}

}  // namespace

Subcommand RunSubcommand() {
  return {
      .name = "run",
      .section = HelpSection::kRun,
      .rank = 1,
      .purpose = "Run every phase from where the manifest stands, stopping at the gate",
      .details =
          "Until the gate is decided it changes nothing outside .webmcpify/. On a terminal it "
          "offers the gate there and then. Interrupt it at any "
          "time, and it goes on where it stopped.",
      .options = {CrawlOption(), JsonOption()},
      .groups = {ScopeOptions(), WorkerOptions(), VerificationOptions()},
      .examples = {{"run", "Go as far as possible"},
                   {"run --read-only --path 'apps/shop/**'",
                    "Start with the harmless tools of one app"}},
      .execute = ExecuteRun,
  };
}

}  // namespace toolsweep
