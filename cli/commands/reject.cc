#include "cli/console_run.h"
#include "coordinator/phases/gate.h"
#include "support/error.h"

namespace toolsweep {
namespace {

ExitCode ExecuteReject(const Arguments& arguments) {
  if (!arguments.Has("ID") && !arguments.Has("--rest"))
    throw InputError("reject needs ids or --rest");
  ConsoleRun console(arguments);
  const std::vector<std::string> ids =
      arguments.Has("--rest") ? UndecidedTools(console.manifest()) : arguments.List("ID");
  RejectTools(console.manifest(), ids);
  console.run().Save();
  return console.Finish(DescribeDecision("Rejected", ids));
}

}  // namespace

Subcommand RejectSubcommand() {
  return {
      .name = "reject",
      .section = HelpSection::kDecide,
      .rank = 3,
      .purpose = "Reject tools",
      .details = "One that is already in the code is taken out by the next run.",
      .options =
          {{.name = "ID", .help = "The tools", .repeatable = true, .completes = Completes::kTool},
           {.name = "--rest", .help = "All undecided tools", .excludes = "ID"}},
      .examples = {{"reject export_report", "Keep one action from agents"},
                   {"reject --rest", "Close the gate on all that you have not approved"}},
      .execute = ExecuteReject,
  };
}

}  // namespace toolsweep
