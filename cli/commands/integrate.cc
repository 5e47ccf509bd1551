#include "cli/console_run.h"
#include "cli/dry_run_view.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "coordinator/phases/pipeline.h"
#include "coordinator/phases/transitions.h"

namespace toolsweep {
namespace {

ExitCode ShowDryRun(ConsoleRun& console, const Arguments& arguments) {
  console.RequirePhase(Phase::kGate);
  const DryRun preview = PreviewIntegration(console.run(), arguments.Has("--undecided"));
  PrintResult(arguments.Has("--json") ? PrettyJson(DryRunJson(preview)) : preview.patch);
  std::fputs(DryRunSummary(preview).c_str(), stderr);
  return ExitCode::kOk;
}

ExitCode ExecuteIntegrate(const Arguments& arguments) {
  ConsoleRun console(arguments);
  if (arguments.Has("--dry-run")) return ShowDryRun(console, arguments);
  Resume(console.run());
  if (console.manifest().phase() == Phase::kGate) Advance(console.manifest());
  console.RequirePhase(Phase::kIntegrate);
  RunThrough(console.run(), Phase::kIntegrate);
  return console.Finish("", console.CodeForTools());
}

}  // namespace

Subcommand IntegrateSubcommand() {
  return {
      .name = "integrate",
      .section = HelpSection::kRun,
      .rank = 3,
      .purpose = "Add the approved tools to the code, in batches",
      .details = "Edits to your files only insert, and the app must still build after each batch.",
      .options = {{.name = "--dry-run", .help = "Print the patch, and change nothing"},
                  {.name = "--undecided",
                   .help = "Show the undecided tools as well",
                   .needs = "--dry-run"},
                  JsonOption()},
      .groups = {ScopeOptions(), WorkerOptions()},
      .examples = {{"integrate --dry-run --undecided", "Read the patch before you decide"},
                   {"integrate", "Edit the code, and stop before verification"}},
      .execute = ExecuteIntegrate,
  };
}

}  // namespace toolsweep
