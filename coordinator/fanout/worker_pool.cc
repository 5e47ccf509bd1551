#include "coordinator/fanout/worker_pool.h"

#include <unistd.h>

#include "support/error.h"
#include "support/interrupt.h"

namespace toolsweep {

WorkerPool::WorkerPool(fs::path program, int size, const fs::path& attempts_folder)
    : program_(std::move(program)),
      size_(size),
      address_("unix:" + (socket_folder_.path() / "jobs").string()),
      server_(std::make_unique<JobServer>(address_, attempts_folder)) {
  ReplaceDeadWorkers();
}

WorkerPool::~WorkerPool() {
  // All are told before any is waited for, so that they close their browsers side by side.
  for (const auto& worker : workers_) worker.second->Terminate();
  server_.reset();
}

void WorkerPool::SetWorkspace(const fs::path& root, const std::vector<std::string>& paths) {
  server_->SetWorkspace(root, paths);
}

void WorkerPool::Run(std::vector<Job> jobs, const std::function<void(JobResult&)>& on_result) {
  std::size_t outstanding = jobs.size();
  server_->Start(std::move(jobs));
  while (outstanding > 0) {
    JobServer::News news = server_->Wait(kInterruptPoll);
    ThrowIfInterrupted();
    for (const std::string& name : news.overdue_workers) workers_.erase(name);
    ReplaceDeadWorkers();
    for (JobResult& result : news.results) {
      --outstanding;
      on_result(result);
      if (!result.shard.empty()) fs::remove(result.shard);
    }
  }
}

JobResult WorkerPool::RunOne(Job job) {
  JobResult only;
  Run({std::move(job)}, [&](JobResult& result) { only = result; });
  return only;
}

std::vector<pid_t> WorkerPool::WorkerPids() const {
  std::vector<pid_t> pids;
  pids.reserve(workers_.size());
  for (const auto& worker : workers_) pids.push_back(worker.second->pid());
  return pids;
}

void WorkerPool::ReplaceDeadWorkers() {
  constexpr std::size_t kStartsPerWorker = 5;
  std::erase_if(workers_, [&](const auto& worker) {
    const std::optional<int> status = worker.second->Wait();
    if (!status) return false;
    failed_starts_ = server_->HasConnected(worker.first) ? 0 : failed_starts_ + 1;
    if (failed_starts_ == kStartsPerWorker * size_) {
      throw Error("workers keep exiting, with status {}, before they connect", *status);
    }
    return true;
  });
  while (workers_.size() < size_) {
    const std::string name = fmt::format("{}.{}", getpid(), ++started_);
    workers_[name] = std::make_unique<Child>(
        Command{.arguments = {program_, "worker", "--connect", address_, "--name", name}});
  }
}

}  // namespace toolsweep
