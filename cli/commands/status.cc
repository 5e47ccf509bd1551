#include "cli/leave_to_exit.h"
#include "cli/options.h"
#include "cli/status_view.h"
#include "cli/terminal.h"

namespace toolsweep {
namespace {

ExitCode ExecuteStatus(const Arguments& arguments) {
  Manifest manifest = ReadManifest(arguments.Root()).value_or(Manifest());
  PrintResult(arguments.Has("--json") ? PrettyJson(StatusJson(manifest)) : StatusView(manifest));
  LeaveToExit(manifest);
  return ExitCode::kOk;
}

}  // namespace

Subcommand StatusSubcommand() {
  return {
      .name = "status",
      .section = HelpSection::kInspect,
      .rank = 1,
      .purpose = "Show the phase, counts, blockers and the next command",
      .details = "It writes nothing, and works while another command runs.",
      .options = {JsonOption()},
      .examples = {{"status", "See where the run stands"}},
      .execute = ExecuteStatus,
  };
}

}  // namespace toolsweep
