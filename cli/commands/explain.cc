#include "cli/explain.h"
#include "cli/leave_to_exit.h"
#include "cli/options.h"
#include "cli/terminal.h"

namespace toolsweep {
namespace {

ExitCode ExecuteExplain(const Arguments& arguments) {
  const fs::path root = arguments.Root();
  Manifest manifest = ReadManifest(root).value_or(Manifest());
  const Json explanation = Explain(root, manifest, arguments.Text("WHAT"));
  PrintResult(arguments.Has("--json") ? PrettyJson(explanation) : ExplanationView(explanation));
  LeaveToExit(manifest);
  return ExitCode::kOk;
}

}  // namespace

Subcommand ExplainSubcommand() {
  return {
      .name = "explain",
      .section = HelpSection::kInspect,
      .rank = 2,
      .purpose = "Show the chain from element to request, or why there is no tool",
      .options = {{.name = "WHAT",
                   .help = "A tool's id, FILE or FILE:LINE",
                   .required = true,
                   .completes = Completes::kToolOrFile},
                  JsonOption()},
      .examples = {{"explain create_ticket", "See what a tool does, and how that is known"},
                   {"explain src/Cart.tsx:42", "Ask about the element on that line"}},
      .execute = ExecuteExplain,
  };
}

}  // namespace toolsweep
