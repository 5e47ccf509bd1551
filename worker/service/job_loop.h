#pragma once

#include <functional>
#include <memory>
#include <string>

#include "proto/toolsweep.pb.h"
#include "support/file_index.h"
#include "worker/service/worker.h"
#include "worker/verify/host.h"

namespace toolsweep {

/// All that a job can reach outside its worker.
class JobHost : public Host {
 public:
  /// The files of the run. A job in a browser has none.
  virtual FileIndex Files() = 0;
};

/// Runs jobs, and keeps what it likes from one to the next. It is replaced whenever the files may
/// have changed, a job has been stopped, or the coordinator has gone.
class JobRunner {
 public:
  virtual ~JobRunner() = default;

  /// From a spec to a shard, both as JSON text.
  virtual std::string Run(wire::JobKind kind, const std::string& spec) = 0;
};

using RunnerFactory = std::function<std::unique_ptr<JobRunner>(JobHost&)>;

/// RunWorker, whatever the jobs are. `no_browser` is why it cannot run one, or empty.
void ServeJobs(const WorkerSettings& settings, const std::string& no_browser,
               const RunnerFactory& make_runner);

}  // namespace toolsweep
