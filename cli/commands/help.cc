#include "cli/help.h"
#include "cli/arguments.h"
#include "cli/terminal.h"

namespace toolsweep {
namespace {

ExitCode ExecuteHelp(const Arguments& arguments) {
  PrintResult(arguments.Has("COMMAND") ? CommandHelp(SubcommandNamed(arguments.Text("COMMAND")))
                                       : ProgramHelp());
  return ExitCode::kOk;
}

}  // namespace

Subcommand HelpSubcommand() {
  return {
      .name = "help",
      .section = HelpSection::kShell,
      .rank = 9,
      .purpose = "Show a command's options and examples",
      .options = {{.name = "COMMAND", .help = "The command", .completes = Completes::kCommand}},
      .examples = {{"help approve", "The same as `toolsweep approve --help`"}},
      .execute = ExecuteHelp,
  };
}

}  // namespace toolsweep
