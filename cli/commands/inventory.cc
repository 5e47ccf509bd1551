#include "coordinator/phases/inventory.h"
#include "cli/console_run.h"
#include "cli/options.h"
#include "coordinator/phases/crawl/crawl.h"
#include "coordinator/phases/pipeline.h"
#include "shards/changes.h"

namespace toolsweep {
namespace {

ExitCode ExecuteInventory(const Arguments& arguments) {
  ConsoleRun console(arguments);
  const InventoryChanges changes(console.manifest());
  const bool again = console.manifest().phase() >= Phase::kGate;
  Resume(console.run());
  RunInventory(console.run(), again);
  const bool complete = !arguments.Has("--crawl") || RunCrawl(console.run());
  const std::string news = changes.Describe(console.manifest());
  const bool has_news = news != InventoryChanges::kNone || arguments.Has("--crawl");
  return console.Finish((has_news ? console.GateViewIfWaiting() : "") + news,
                        complete ? ExitCode::kOk : ExitCode::kFailed);
}

}  // namespace

Subcommand InventorySubcommand() {
  return {
      .name = "inventory",
      .section = HelpSection::kRun,
      .rank = 2,
      .purpose = "Find the apps and what a user can do in them",
      .details =
          "Run it again after the code has changed: it keeps your decisions and edits, and names "
          "the tools that are new, changed or gone.",
      .options = {CrawlOption(), JsonOption()},
      .groups = {ScopeOptions(), WorkerOptions()},
      .examples = {{"inventory", "List every action, with its effect"},
                   {"inventory --crawl", "Also learn which role sees what"},
                   {"inventory --area checkout", "Refresh one area"}},
      .execute = ExecuteInventory,
  };
}

}  // namespace toolsweep
