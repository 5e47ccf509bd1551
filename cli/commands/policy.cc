#include "cli/console_run.h"
#include "coordinator/phases/gate.h"

namespace toolsweep {
namespace {

ExitCode ExecutePolicy(const Arguments& arguments) {
  ConsoleRun console(arguments);
  const Policy policy = {arguments.Text("COMMITS"), arguments.Has("--commit-state"),
                         arguments.Has("--disposable-data")};
  SetPolicy(console.manifest(), policy, console.run().git() != nullptr);
  console.run().Save();
  return console.Finish(fmt::format("Policy: {}{}. The apps' data is {}declared disposable.\n",
                                    policy.commits,
                                    policy.commit_state ? ", with the manifest and report" : "",
                                    policy.disposable_data ? "" : "not "));
}

}  // namespace

Subcommand PolicySubcommand() {
  return {
      .name = "policy",
      .section = HelpSection::kDecide,
      .rank = 4,
      .purpose = "Decide on commits and test data",
      .details = "Each call sets the whole policy, so repeat its flags.",
      .options = {{.name = "COMMITS",
                   .help = "Whether each batch becomes a commit",
                   .required = true,
                   .choices = {"commit-per-batch", "no-commit"}},
                  {.name = "--commit-state", .help = "Commit the manifest and the report"},
                  {.name = "--disposable-data",
                   .help = "Declare that verification may write to the apps' servers"}},
      .examples = {{"policy no-commit", "Leave the changes in the work tree"},
                   {"policy commit-per-batch --commit-state --disposable-data",
                    "Commit everything, and verify writes against test data"}},
      .execute = ExecutePolicy,
  };
}

}  // namespace toolsweep
