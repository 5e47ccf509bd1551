#include "proto/health.h"

#include "cli/arguments.h"

namespace toolsweep {
namespace {

ExitCode ExecuteHealth(const Arguments& arguments) {
  CheckHealth(arguments.Text("SOCKET"),
              arguments.Has("--ready") ? HealthQuestion::kReady : HealthQuestion::kAlive);
  return ExitCode::kOk;
}

}  // namespace

Subcommand HealthSubcommand() {
  return {
      .name = "health",
      .section = HelpSection::kDeploy,
      .rank = 4,
      .purpose = "Probe a worker on this machine",
      .details = "Exits with 0 if it is alive, and otherwise with 1.",
      .options = {{.name = "SOCKET",
                   .help = "What the worker was given as --health",
                   .required = true,
                   .completes = Completes::kFile},
                  {.name = "--ready",
                   .help = "It must also have a coordinator, and not be draining"}},
      .examples = {{"health /tmp/health.sock --ready", "A readiness probe"}},
      .execute = ExecuteHealth,
  };
}

}  // namespace toolsweep
