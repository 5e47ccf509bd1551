#include "coordinator/phases/audit/audit.h"
#include "cli/console_run.h"
#include "cli/options.h"
#include "cli/status_view.h"
#include "coordinator/phases/transitions.h"

namespace toolsweep {
namespace {

ExitCode ExecuteAudit(const Arguments& arguments) {
  ConsoleRun console(arguments);
  console.RequirePhase(Phase::kInventory);
  if (console.manifest().phase() == Phase::kAudit) Rewind(console.manifest());
  RunAudit(console.run());
  return console.Finish(AuditView(console.manifest()), CountFlaggedHunks(console.manifest()) > 0
                                                           ? ExitCode::kFailed
                                                           : ExitCode::kOk);
}

}  // namespace

Subcommand AuditSubcommand() {
  return {
      .name = "audit",
      .section = HelpSection::kRun,
      .rank = 5,
      .purpose = "Map every changed hunk to its tool, and write the report",
      .details = "A hunk that no tool accounts for is flagged, and never reverted.",
      .options = {JsonOption()},
      .examples = {{"audit", "Write .webmcpify/report.md"}},
      .execute = ExecuteAudit,
  };
}

}  // namespace toolsweep
