#include "cli/options.h"

#include <sched.h>

#include <algorithm>

#include "support/error.h"

namespace toolsweep {
namespace {

constexpr int kMaxWorkers = 256;
constexpr int kMaxWaitSeconds = 1'000'000;
constexpr int kMaxLeaseSeconds = 3600;

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), kMaxWorkers)
                                                         : 1;
}

ClusterOptions ClusterOptionsFrom(const Arguments& arguments) {
  const auto seconds = [&](std::string_view option, std::chrono::seconds usual) {
    return std::chrono::seconds(arguments.Number(option, static_cast<int>(usual.count())));
  };
  ClusterOptions cluster{arguments.Text("--listen"), arguments.Text("--credentials")};
  cluster.lease = seconds("--lease", cluster.lease);
  cluster.wait_for_workers = seconds("--wait-for-workers", cluster.wait_for_workers);
  return cluster;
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
            .help = "Local worker processes (default: the cores)",
            .range = Option::Range{0, kMaxWorkers}},
           {.name = "--listen",
            .value = "ADDR",
            .help = "Let workers join at this HOST:PORT",
            .needs = "--credentials"},
           {.name = "--credentials",
            .value = "DIR",
            .help = "As `toolsweep credentials` made it",
            .needs = "--listen",
            .completes = Completes::kFolder},
           {.name = "--wait-for-workers",
            .value = "SECONDS",
            .help = "Fail after this long with no suitable worker (default: 60)",
            .range = Option::Range{1, kMaxWaitSeconds},
            .needs = "--listen"},
           {.name = "--lease",
            .value = "SECONDS",
            .help = "Give up a worker that is silent this long (default: 30)",
            .range = Option::Range{2, kMaxLeaseSeconds}}}};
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
  options.cluster = ClusterOptionsFrom(arguments);
  if (options.workers == 0 && options.cluster.listen.empty()) {
    throw InputError("--workers 0 leaves nobody to work. Add --listen ADDR --credentials DIR");
  }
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
