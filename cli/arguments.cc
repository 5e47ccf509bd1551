#include "cli/arguments.h"

#include <sched.h>

#include <CLI/CLI.hpp>

#include "support/error.h"
#include "support/version.h"

namespace toolsweep {
namespace {

constexpr int kMaxWorkers = 256;

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), kMaxWorkers)
                                                         : 1;
}

CLI::App* AddReport(CLI::App& app, Arguments& arguments, const char* name, const char* purpose) {
  CLI::App* command = app.add_subcommand(name, purpose);
  command->add_flag("--json", arguments.json, "Print the result as JSON");
  return command;
}

void AddPhaseCommands(CLI::App& app, Arguments& arguments) {
  auto add = [&](const char* name, const char* purpose) {
    CLI::App* command = AddReport(app, arguments, name, purpose);
    command->add_option("--workers", arguments.workers, "Worker processes (default: the cores)")
        ->check(CLI::Range(1, kMaxWorkers));
    command->add_option("--area", arguments.scope.areas, "Only this area; may be repeated")
        ->type_name("ID");
    command->add_option("--path", arguments.scope.paths, "Only these files; may be repeated")
        ->type_name("GLOB");
    command->add_flag("--read-only", arguments.scope.read_only,
                      "Only the tools that change nothing");
    return command;
  };
  CLI::App* run =
      add("run", "Run every phase from where the manifest stands, stopping at the gate");
  add("inventory", "Find the apps and their actions; again later, keep decisions and edits");
  CLI::App* integrate = add("integrate", "Add the approved tools to the code, in batches");
  CLI::Option* dry_run =
      integrate->add_flag("--dry-run", arguments.dry_run, "Print the patch, and change nothing");
  integrate->add_flag("--undecided", arguments.undecided, "Show the undecided tools as well")
      ->needs(dry_run);
  AddReport(app, arguments, "remove", "Take tools out of the code, and the setup with the last one")
      ->add_option("ID", arguments.ids, "The tools")
      ->required();
  CLI::App* verify = add("verify", "Check every integrated tool in a browser, for each role");
  for (CLI::App* command : {run, verify}) {
    command->add_flag("--headed", arguments.headed, "Show the browser");
  }
  AddReport(app, arguments, "audit", "Map every changed hunk and write .webmcpify/report.md");
  AddReport(app, arguments, "status", "Show the phase, counts, blockers and the next command");
  AddReport(app, arguments, "explain",
            "Show the chain from element to request, or why there is no tool")
      ->add_option("WHAT", arguments.subject, "A tool's id, FILE or FILE:LINE")
      ->required();
}

void AddApprove(CLI::App& app, Arguments& arguments) {
  CLI::App* approve = app.add_subcommand("approve", "Approve one tool, or harmless ones in bulk");
  CLI::Option* id = approve->add_option("ID", arguments.ids, "The tool");
  approve->add_flag("--read-only", arguments.read_only, "All undecided tools that only read")
      ->excludes(id);
  approve->add_flag("--client", arguments.client, "All that change only the user's own browser")
      ->excludes(id);
  approve->add_option("--note", arguments.note, "Why; required for a server write")->needs(id);
  approve->add_flag("--fill-only", arguments.fill_only, "Leave the last click to the user")
      ->needs(id);
  approve
      ->add_option("--production-effect", arguments.production_effect,
                   "Let verification cause this real effect, once")
      ->needs(id);
  approve->add_option("--lift-gate", arguments.lift_gate, "Why its gate is a false alarm")
      ->needs(id);
}

void AddGateCommands(CLI::App& app, Arguments& arguments) {
  AddApprove(app, arguments);

  CLI::App* reject = app.add_subcommand("reject", "Reject tools");
  CLI::Option* ids = reject->add_option("ID", arguments.ids, "The tools");
  reject->add_flag("--rest", arguments.rest, "All undecided tools")->excludes(ids);

  CLI::App* policy = app.add_subcommand("policy", "Decide on commits and test data");
  policy->add_option("COMMITS", arguments.commit_policy, "Whether each batch becomes a commit")
      ->required()
      ->check(CLI::IsMember({"commit-per-batch", "no-commit"}));
  policy->add_flag("--commit-state", arguments.commit_state, "Commit the manifest and the report");
  policy->add_flag("--disposable-data", arguments.disposable_data,
                   "Declare that verification may write to the apps' servers");

  app.add_subcommand("retry", "Let skipped tools be tried again")
      ->add_option("ID", arguments.ids, "The tools")
      ->required();
}

void CheckSelection(const Arguments& arguments) {
  const bool selects =
      !arguments.ids.empty() || arguments.read_only || arguments.client || arguments.rest;
  if (arguments.command == "approve" && !selects) {
    throw InputError("approve needs a tool's id, --read-only or --client");
  }
  if (arguments.command == "approve" && arguments.ids.size() > 1) {
    throw InputError("approve takes one id at a time, so that each tool gets its own decision");
  }
  if (arguments.command == "reject" && !selects) throw InputError("reject needs ids or --rest");
}

}  // namespace

std::optional<Arguments> ParseArguments(int argc, char** argv) {
  Arguments arguments{.workers = UsableCores()};
  CLI::App app("Makes the web apps of a repository usable by browser agents, as WebMCP tools.",
               "toolsweep");
  app.set_version_flag("--version", fmt::format("toolsweep {}", kVersion));
  app.add_option("-C", arguments.folder, "Work in this folder")->type_name("DIR");
  app.require_subcommand(0, 1);
  app.fallthrough();
  AddPhaseCommands(app, arguments);
  AddGateCommands(app, arguments);
  CLI::App* worker = app.add_subcommand("worker", "Do a coordinator's jobs (it starts its own)");
  worker->add_option("--connect", arguments.address, "The coordinator, as unix:PATH")->required();
  worker->add_option("--name", arguments.worker_name, "Unique among its workers")->required();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}. See `toolsweep --help`", error.what());
  }
  if (app.get_subcommands().empty()) {
    throw InputError("name a command, such as `toolsweep run`. See `toolsweep --help`");
  }
  arguments.command = app.get_subcommands().front()->get_name();
  arguments.takes_scope = app.get_subcommands().front()->get_option_no_throw("--area") != nullptr;
  CheckSelection(arguments);
  return arguments;
}

}  // namespace toolsweep
