#include "cli/console_run.h"
#include "coordinator/phases/gate.h"
#include "shards/tool_kind.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string DescribeApproval(const Json& tool) {
  if (!Member(tool, "drive").is_object()) {
    return "It has no `drive`, so integration will skip it and leave the wiring to you.";
  }
  if (LeavesLastClick(tool)) return "It is fill-only: the last click stays with the user.";
  return MutationOf(tool) == Mutation::kNone ? "It only reads." : "It submits without a click.";
}

std::string ApproveOne(Manifest& manifest, const Arguments& arguments) {
  const std::string id = arguments.Text("ID");
  ApproveTool(manifest, id,
              {arguments.Text("--note"), arguments.Has("--fill-only"),
               arguments.Text("--production-effect"), arguments.Text("--lift-gate")});
  return fmt::format("Approved {}. {}\n", OneLine(id), DescribeApproval(*manifest.FindTool(id)));
}

ExitCode ExecuteApprove(const Arguments& arguments) {
  const bool read_only = arguments.Has("--read-only");
  const bool client = arguments.Has("--client");
  if (!arguments.Has("ID") && !read_only && !client) {
    throw InputError("approve needs a tool's id, --read-only or --client");
  }
  if (arguments.List("ID").size() > 1) {
    throw InputError("approve takes one id at a time, so that each tool gets its own decision");
  }
  ConsoleRun console(arguments);
  const std::string text =
      arguments.Has("ID")
          ? ApproveOne(console.manifest(), arguments)
          : DescribeDecision("Approved", ApproveInBulk(console.manifest(), read_only, client));
  console.run().Save();
  return console.Finish(text);
}

}  // namespace

Subcommand ApproveSubcommand() {
  return {
      .name = "approve",
      .section = HelpSection::kDecide,
      .rank = 2,
      .purpose = "Approve one tool, or harmless ones in bulk",
      .details = "A tool that writes to a server is approved only by its own id, with a note.",
      .options =
          {{.name = "ID", .help = "One tool", .repeatable = true, .completes = Completes::kTool},
           {.name = "--read-only", .help = "All undecided tools that only read", .excludes = "ID"},
           {.name = "--client",
            .help = "All that change only the user's own browser",
            .excludes = "ID"},
           {.name = "--note",
            .value = "TEXT",
            .help = "Why; required for a server write",
            .needs = "ID"},
           {.name = "--fill-only", .help = "Leave the last click to the user", .needs = "ID"},
           {.name = "--production-effect",
            .value = "TEXT",
            .help = "Let verification cause this real effect, once",
            .needs = "ID"},
           {.name = "--lift-gate",
            .value = "REASON",
            .help = "Why its gate is a false alarm",
            .needs = "ID"}},
      .examples = {{"approve --read-only --client", "Approve all that never writes to a server"},
                   {"approve create_ticket --note 'Any member may open a ticket'",
                    "Approve a server write"}},
      .execute = ExecuteApprove,
  };
}

}  // namespace toolsweep
