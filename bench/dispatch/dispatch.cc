// Usage: bench_dispatch [WORKERS [JOBS]]
// Dispatches empty areas to real worker processes over TLS, and merges their shards as an inventory
// does. Prints the median of five rounds.

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <list>
#include <thread>

#include "coordinator/phases/shard_intake.h"
#include "proto/credentials.h"
#include "support/interrupt.h"

namespace toolsweep {
namespace {

using Seconds = std::chrono::duration<double>;

struct NoProgress : Progress {
  void Begin(std::string_view, std::size_t) override {}
  void Step(std::string_view) override {}
  void Note(std::string_view) override {}
};

struct Cost {
  double wall;
  double cpu;  ///< Of the coordinator alone.
};

double OwnCpuSeconds() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

Cost MedianCost(const std::function<void()>& work) {
  std::vector<Cost> costs(5);
  for (Cost& cost : costs) {
    const auto start = std::chrono::steady_clock::now();
    const double cpu = OwnCpuSeconds();
    work();
    cost = {Seconds(std::chrono::steady_clock::now() - start).count(), OwnCpuSeconds() - cpu};
  }
  std::ranges::sort(costs, {}, &Cost::wall);
  return costs[costs.size() / 2];
}

void InventoryEmptyAreas(Run& run, std::size_t count) {
  run.manifest() = Manifest();
  std::vector<Job> jobs(count);
  for (std::size_t area = 0; area < count; ++area) {
    jobs[area].spec = fmt::format(R"({{"area": "{}", "app": {{}}, "files": []}})", area);
  }
  ShardIntake intake(run);
  run.workers().Run(std::move(jobs), [&](JobResult& result) {
    if (!result.failure.empty()) throw Error("{}", result.failure);
    if (!ParseJson(result.bytes, "a shard").at("results").empty()) throw Error("it is not empty");
    intake.MergeNew(ComposeShard(std::to_string(result.index), {}));
  });
  intake.Save();
  if (run.manifest().areas().size() != count) throw Error("areas were lost");
}

void MeasureDispatch(std::size_t worker_count, std::size_t job_count) {
  const TempDir root;
  const fs::path keys = root.path() / "keys";
  CreateCredentials(keys);
  NoProgress progress;
  Run run({.root = root.path(), .workers = 0, .cluster = {"127.0.0.1:0", keys}}, progress);

  const Command worker{
      .arguments = {fs::read_symlink("/proc/self/exe").replace_filename("toolsweep"), "worker",
                    "--connect", run.workers().address(), "--credentials", keys},
      .environment = {{"TOOLSWEEP_BROWSER", "/none"}, {"XDG_CACHE_HOME", root.path()}},
      .descriptors = {{2, open("/dev/null", O_WRONLY | O_CLOEXEC)}}};
  std::list<Child> workers;
  while (workers.size() < worker_count) workers.emplace_back(worker);
  while (run.workers().Workers().size() < worker_count) {
    ThrowIfInterrupted();
    if (workers.front().Wait(kInterruptPoll)) throw Error("the workers do not start");
  }

  const Cost idle = MedianCost([] { std::this_thread::sleep_for(std::chrono::seconds(1)); });
  const Cost busy = MedianCost([&] { InventoryEmptyAreas(run, job_count); });
  fmt::print("{} workers, {} jobs: {:.0f} jobs a second\n", worker_count, job_count,
             job_count / busy.wall);
  fmt::print("coordinator CPU: {:.0f} µs a job, {:.0f} µs a second for each idle worker\n",
             busy.cpu / job_count * 1e6, idle.cpu / idle.wall / worker_count * 1e6);
  for (Child& child : workers) child.Terminate();
}

}  // namespace
}  // namespace toolsweep

int main(int argc, char** argv) {
  toolsweep::CatchInterrupts();
  toolsweep::MeasureDispatch(argc > 1 ? std::stoul(argv[1]) : 200,
                             argc > 2 ? std::stoul(argv[2]) : 20'000);
}
