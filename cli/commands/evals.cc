#include "coordinator/check/evals.h"

#include <algorithm>

#include "cli/options.h"
#include "cli/terminal.h"
#include "coordinator/phases/gate.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// webmcp-evals really calls the tools, so a case for a server write needs what verification needs.
void LeaveOutUnsafeWrites(const Manifest& manifest, std::vector<const Json*>& tools) {
  const std::size_t left_out = std::erase_if(tools, [&](const Json* tool) {
    return MutationOf(*tool) == Mutation::kServer &&
           !HasDisposableData(manifest, manifest.AppOf(*tool));
  });
  if (left_out == 0) return;
  fmt::print(stderr,
             "Left out {}: webmcp-evals would really send it, and the app's data is not declared "
             "disposable.\n",
             Count(left_out, "server write"));
}

ExitCode ExecuteEvals(const Arguments& arguments) {
  const Manifest manifest = ReadManifest(arguments.Root()).value_or(Manifest());
  std::vector<const Json*> tools =
      ToolsForEvals(manifest, *ScopeFrom(arguments), arguments.Text("--route"));
  if (tools.empty()) {
    throw InputError(
        "there is no approved tool to export{}. `toolsweep status` shows what comes next",
        arguments.Has("--route") ? " whose `route` is " + arguments.Text("--route") : "");
  }
  if (arguments.Has("--tools")) {
    PrintResult(PrettyJson(EvalToolSchemas(tools)));
  } else {
    LeaveOutUnsafeWrites(manifest, tools);
    PrintResult(PrettyJson(EvalCases(tools)));
  }
  return ExitCode::kOk;
}

}  // namespace

Subcommand EvalsSubcommand() {
  return {
      .name = "evals",
      .section = HelpSection::kInspect,
      .rank = 5,
      .purpose = "Print the approved tools as test cases for webmcp-evals",
      .options = {{.name = "--route",
                   .value = "PATH",
                   .help = "Only the tools of this route, as the manifest spells it"},
                  {.name = "--tools",
                   .help = "Print the tools' schemas, for `webmcp-evals local`"}},
      .groups = {ScopeOptions()},
      .examples = {{"evals --route /tickets", "The cases for one page"},
                   {"evals --tools", "The file that `webmcp-evals local --tools` reads"}},
      .execute = ExecuteEvals,
  };
}

}  // namespace toolsweep
