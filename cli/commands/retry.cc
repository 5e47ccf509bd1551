#include "cli/console_run.h"
#include "cli/options.h"
#include "coordinator/phases/gate.h"

namespace toolsweep {
namespace {

ExitCode ExecuteRetry(const Arguments& arguments) {
  ConsoleRun console(arguments);
  RetryTools(console.manifest(), arguments.List("ID"));
  console.run().Save();
  return console.Finish(DescribeDecision("Will retry", arguments.List("ID")));
}

}  // namespace

Subcommand RetrySubcommand() {
  return {
      .name = "retry",
      .section = HelpSection::kDecide,
      .rank = 5,
      .purpose = "Let skipped tools be tried again",
      .options = {ToolIdsOption()},
      .examples = {{"retry create_ticket", "Have the next run take it up again"}},
      .execute = ExecuteRetry,
  };
}

}  // namespace toolsweep
