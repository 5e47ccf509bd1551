#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/fanout/job_server.h"
#include "support/files.h"
#include "support/process.h"

namespace toolsweep {

/// Local worker processes on a private Unix socket. One that dies or hangs is replaced, and all
/// end with the pool.
class WorkerPool {
 public:
  /// `program` is the toolsweep binary.
  WorkerPool(fs::path program, int size, const fs::path& attempts_folder);
  ~WorkerPool();

  /// Gives workers the files that they may read, and makes them forget all that they hold.
  void SetWorkspace(const fs::path& root, const std::vector<std::string>& paths);

  /// Returns once each job has had its result. `on_result` runs on this thread, for one job at a
  /// time, and a shard that it leaves in place is deleted.
  void Run(std::vector<Job> jobs, const std::function<void(JobResult&)>& on_result);

  JobResult RunOne(Job job);

  std::vector<pid_t> WorkerPids() const;

 private:
  void ReplaceDeadWorkers();

  fs::path program_;
  std::size_t size_;
  TempDir socket_folder_;
  std::string address_;
  std::unique_ptr<JobServer> server_;
  std::map<std::string, std::unique_ptr<Child>> workers_;
  int started_ = 0;
  std::size_t failed_starts_ = 0;
};

}  // namespace toolsweep
