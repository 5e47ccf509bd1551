#include "cli/options.h"

#include <sched.h>

#include <algorithm>

namespace toolsweep {
namespace {

constexpr int kMaxWorkers = 256;

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), kMaxWorkers)
                                                         : 1;
}

}  // namespace

Option JsonOption() { return {.name = "--json", .help = "Print the result as JSON"}; }

Option CrawlOption() {
  return {.name = "--crawl",
          .help = "Also start the app and look at its pages as each role, with writes blocked"};
}

Option ToolIdsOption() {
  return {.name = "ID",
          .help = "The tools",
          .required = true,
          .repeatable = true,
          .completes = Completes::kTool};
}

OptionGroup WorkerOptions() {
  return {"Workers",
          {{.name = "--workers",
            .value = "N",
            .help = "Worker processes (default: the cores)",
            .range = Option::Range{1, kMaxWorkers}}}};
}

OptionGroup ScopeOptions() {
  return {"Scope",
          {{.name = "--area",
            .value = "ID",
            .help = "Only this area",
            .repeatable = true,
            .completes = Completes::kArea},
           {.name = "--path",
            .value = "GLOB",
            .help = "Only these files",
            .repeatable = true,
            .completes = Completes::kFile},
           {.name = "--read-only", .help = "Only the tools that change nothing"}}};
}

OptionGroup VerificationOptions() {
  return {"Verification",
          {{.name = "--headed", .help = "Show the browser"},
           {.name = "--fixer",
            .value = "CMD",
            .help = "Ask this command for the repairs that toolsweep cannot find"},
           {.name = "--junit",
            .value = "FILE",
            .help = "Also write the JUnit XML here",
            .completes = Completes::kFile}}};
}

RunOptions RunOptionsFrom(const Arguments& arguments) {
  RunOptions options;
  options.root = arguments.Root();
  options.program = fs::read_symlink("/proc/self/exe");
  options.workers = arguments.Number("--workers", UsableCores());
  options.headed = arguments.Has("--headed");
  options.fixer = arguments.Text("--fixer");
  if (arguments.Has("--junit")) options.junit = arguments.Path("--junit");
  options.dry_run = arguments.Has("--dry-run");
  return options;
}

std::optional<Scope> ScopeFrom(const Arguments& arguments) {
  if (arguments.command().FindOption("--area") == nullptr) return std::nullopt;
  return Scope{arguments.List("--area"), arguments.List("--path"), arguments.Has("--read-only")};
}

}  // namespace toolsweep
