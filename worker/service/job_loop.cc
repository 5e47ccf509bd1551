#include "worker/service/job_loop.h"

#include <tuple>

#include "proto/health.h"
#include "support/cache_folder.h"
#include "support/working_on.h"
#include "worker/service/linked_host.h"
#include "worker/service/remote_source.h"

namespace toolsweep {
namespace {

/// A runner serves only jobs that agree in the epoch, the workspace and the withheld files.
using RunnerKey = std::tuple<std::uint64_t, std::uint64_t, std::set<std::string>>;

/// While it exists, the coordinator hears of each file before the job works on it.
struct Tracing {
  explicit Tracing(Link& link) {
    link.NameFile("");  // So that it knows of the start, whatever follows.
    WorkingOn::Watch([&link](std::string_view path) {
      // Whatever kills the worker between two files was most likely left by the first.
      if (!path.empty()) link.NameFile(path);
    });
  }
  ~Tracing() { WorkingOn::Watch({}); }
};

class JobLoop {
 public:
  JobLoop(Link& link, bool local, const RunnerFactory& make_runner)
      : link_(link), host_(link, local), make_runner_(make_runner) {}

  void Run() {
    while (const std::optional<wire::Assignment> job = link_.NextJob([&] { runner_.reset(); })) {
      const bool was_stopped = !link_.Finish(Attempt(*job));
      // It may then hold anything half done, unless the job is one that stops only between files.
      if (was_stopped && job->kind() != wire::JOB_KIND_PARSE_AHEAD) runner_.reset();
    }
  }

 private:
  JobOutcome Attempt(const wire::Assignment& job) {
    try {
      std::optional<Tracing> tracing;
      if (job.traced()) tracing.emplace(link_);
      return {.bytes = RunnerFor(job).Run(job.kind(), job.spec())};
    } catch (const std::exception& error) {
      return {.failed = true, .bytes = error.what()};
    } catch (const Interrupted& interrupt) {
      if (interrupt.signal != 0) throw;
      return {};
    }
  }

  JobRunner& RunnerFor(const wire::Assignment& job) {
    const std::set<std::string> withheld(job.withheld().begin(), job.withheld().end());
    RunnerKey key{link_.ticket().epoch(), job.workspace(), withheld};
    if (key != key_) runner_.reset();
    key_ = std::move(key);
    host_.Withhold(withheld);
    if (!runner_) runner_ = make_runner_(host_);
    return *runner_;
  }

  Link& link_;
  LinkedHost host_;
  const RunnerFactory& make_runner_;
  RunnerKey key_;
  std::unique_ptr<JobRunner> runner_;
};

}  // namespace

void ServeJobs(const WorkerSettings& settings, const std::string& no_browser,
               const RunnerFactory& make_runner) {
  Link link(settings, no_browser);
  std::optional<HealthServer> health;
  if (!settings.health_socket.empty()) {
    health.emplace(settings.health_socket, [&](HealthQuestion question) {
      // Asked either way, since being able to answer is what shows it to be alive.
      return link.IsReady() || question == HealthQuestion::kAlive;
    });
  }
  std::jthread pruning;
  if (!settings.IsLocal()) pruning = std::jthread(PruneCache, kSourceCache);
  JobLoop(link, settings.IsLocal(), make_runner).Run();
  ThrowIfInterrupted();
}

}  // namespace toolsweep
