#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/fanout/job.h"
#include "coordinator/fanout/local_workers.h"
#include "support/error.h"
#include "support/files.h"

namespace toolsweep {

struct Exchange;
class JobServer;

struct ClusterOptions {
  std::string listen;  ///< HOST:PORT. Empty: local workers only.
  fs::path credentials;
  std::chrono::seconds lease{30};
  std::chrono::seconds wait_for_workers{60};
};

/// Local worker processes on a private Unix socket, and remote ones that join over TLS. Local ones
/// start when there are jobs for them, are replaced if they die or freeze, and end with the pool.
class WorkerPool {
 public:
  using Notes = std::function<void(const std::string& line)>;

  /// `program` is the toolsweep binary, and `size` the most local workers. `note` is told, on the
  /// thread that calls Run, who comes and goes and what workers log.
  WorkerPool(
      fs::path program, int size, ClusterOptions cluster = {},
      Notes note = [](const std::string&) {});
  ~WorkerPool();

  /// Starts up to `count` local workers ahead of their jobs.
  void Warm(std::size_t count = SIZE_MAX);

  /// Gives workers the files that they may read, and makes them forget all that they hold.
  void SetWorkspace(const fs::path& root, const std::vector<std::string>& paths);

  /// Returns once each job but the spare ones has had its result. `on_result` runs on this thread,
  /// for one job at a time. After SIGTERM, it lets the running jobs finish and is then interrupted,
  /// if any are left. No callback may call it again.
  void Run(std::vector<Job> jobs, const std::function<void(JobResult&)>& on_result);

  JobResult RunOne(Job job);

  /// Safe to call from any thread.
  std::vector<WorkerView> Workers() const;
  std::vector<pid_t> WorkerPids() const { return local_.Pids(); }

  /// Where remote workers join.
  const std::string& address() const { return cluster_.listen; }

 private:
  class Shift;

  /// Starts the server on first use, and gives the address for local workers.
  std::string Open();

  ClusterOptions cluster_;
  Notes note_;
  std::unique_ptr<Exchange> exchange_;
  std::optional<TempDir> socket_folder_;
  std::unique_ptr<JobServer> server_;
  LocalWorkers local_;
  std::uint64_t workspace_ = 0;
  bool running_ = false;
  bool used_browser_ = false;
};

}  // namespace toolsweep
