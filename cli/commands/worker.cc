#include "worker/service/worker.h"

#include "cli/arguments.h"

namespace toolsweep {
namespace {

ExitCode ExecuteWorker(const Arguments& arguments) {
  WorkerSettings settings{.address = arguments.Text("--connect"),
                          .credentials = arguments.Text("--credentials"),
                          .name = arguments.Text("--name"),
                          .health_socket = arguments.Text("--health")};
  if (arguments.Has("--idle-exit")) {
    settings.idle_exit = std::chrono::seconds(arguments.Number("--idle-exit", 0));
  }
  RunWorker(settings);
  return ExitCode::kOk;
}

}  // namespace

Subcommand WorkerSubcommand() {
  return {
      .name = "worker",
      .section = HelpSection::kDeploy,
      .rank = 2,
      .purpose = "Do the jobs of a coordinator on another machine",
      .details =
          "It needs no checkout, runs one job at a time, and waits for the next coordinator "
          "when one ends. After SIGTERM it finishes its job and exits.",
      .options = {{.name = "--connect",
                   .value = "ADDR",
                   .help = "The HOST:PORT at which the coordinator listens",
                   .required = true},
                  {.name = "--credentials",
                   .value = "DIR",
                   .help = "The folder with the coordinator's certificate.pem and token",
                   .completes = Completes::kFolder},
                  {.name = "--name", .value = "NAME", .help = "For logs (default: host and pid)"},
                  {.name = "--health",
                   .value = "SOCKET",
                   .help = "Answer `toolsweep health` at this path",
                   .completes = Completes::kFile},
                  {.name = "--idle-exit",
                   .value = "SECONDS",
                   .help = "Exit after this long without a coordinator",
                   .range = Option::Range{1, 1'000'000}}},
      .examples = {{"worker --connect 10.0.0.5:7700 --credentials /etc/toolsweep",
                    "Join a coordinator"}},
      .execute = ExecuteWorker,
  };
}

}  // namespace toolsweep
