#include "proto/credentials.h"

#include <fmt/format.h>

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "support/text.h"

namespace toolsweep {
namespace {

ExitCode ExecuteCredentials(const Arguments& arguments) {
  const std::string folder = arguments.Text("DIR");
  CreateCredentials(folder);
  PrintResult(fmt::format(
      "Created certificate.pem, key.pem and token in {0}.\n"
      "Copy certificate.pem and token to the workers. The token lets its holder read your source.\n"
      "  Here:        toolsweep run --listen 0.0.0.0:7700 --credentials {1}\n"
      "  Each worker: toolsweep worker --connect HOST:7700 --credentials {1}\n",
      OneLine(folder), ShellWord(OneLine(folder))));
  return ExitCode::kOk;
}

}  // namespace

Subcommand CredentialsSubcommand() {
  return {
      .name = "credentials",
      .section = HelpSection::kDeploy,
      .rank = 1,
      .purpose = "Create the TLS key and the token for a cluster",
      .options = {{.name = "DIR",
                   .help = "A new or empty folder",
                   .required = true,
                   .completes = Completes::kFolder}},
      .examples = {{"credentials ~/.config/toolsweep/cluster", "Create a set"}},
      .execute = ExecuteCredentials,
  };
}

}  // namespace toolsweep
