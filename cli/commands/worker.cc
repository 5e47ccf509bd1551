#include "worker/service/worker.h"
#include "cli/arguments.h"

namespace toolsweep {
namespace {

ExitCode ExecuteWorker(const Arguments& arguments) {
  RunWorker(arguments.Text("--connect"), arguments.Text("--name"));
  return ExitCode::kOk;
}

}  // namespace

Subcommand WorkerSubcommand() {
  return {
      .name = "worker",
      .section = HelpSection::kDeploy,
      .rank = 2,
      .purpose = "Do a coordinator's jobs (it starts its own)",
      .options = {{.name = "--connect",
                   .value = "ADDR",
                   .help = "The coordinator, as unix:PATH",
                   .required = true},
                  {.name = "--name",
                   .value = "NAME",
                   .help = "Unique among its workers",
                   .required = true}},
      .examples = {{"worker --connect unix:/run/toolsweep.sock --name extra",
                    "Join a coordinator"}},
      .execute = ExecuteWorker,
  };
}

}  // namespace toolsweep
