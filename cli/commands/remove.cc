#include <algorithm>
#include "cli/console_run.h"
#include "cli/options.h"
#include "coordinator/phases/integrate/withdrawal.h"
#include "support/text.h"

namespace toolsweep {
namespace {

ExitCode ExecuteRemove(const Arguments& arguments) {
  ConsoleRun console(arguments);
  const std::vector<std::string> ids = arguments.List("ID");
  const std::vector<std::string> removed = RemoveTools(console.run(), ids);
  std::string text = DescribeDecision("Removed", removed);
  for (const std::string& id : ids) {
    if (std::find(removed.begin(), removed.end(), id) != removed.end()) continue;
    text += fmt::format("{} was not in the code, and is rejected.\n", OneLine(id));
  }
  return console.Finish(text);
}

}  // namespace

Subcommand RemoveSubcommand() {
  return {
      .name = "remove",
      .section = HelpSection::kRun,
      .rank = 6,
      .purpose = "Take tools out of the code, and the setup with the last one",
      .options = {ToolIdsOption(), JsonOption()},
      .examples = {{"remove create_ticket", "Undo its edits and reject it"}},
      .execute = ExecuteRemove,
  };
}

}  // namespace toolsweep
