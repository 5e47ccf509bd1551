#include "coordinator/fanout/scheduler.h"

#include <fmt/format.h>

#include "support/text.h"

namespace toolsweep {

void Scheduler::Start(std::vector<Job> jobs) {
  jobs_ = std::move(jobs);
  attempts_.assign(jobs_.size(), 0);
  waiting_.clear();
  leases_.clear();
  results_.clear();
  for (std::size_t job = 0; job < jobs_.size(); ++job) Enqueue(job);
}

void Scheduler::Enqueue(std::size_t job) {
  waiting_.emplace(-static_cast<std::int64_t>(jobs_[job].weight), job);
}

std::optional<Lease> Scheduler::Acquire(const std::string& worker, Instant now) {
  if (waiting_.empty()) return std::nullopt;
  const std::size_t job = waiting_.extract(waiting_.begin()).value().second;
  ++attempts_[job];
  const Lease lease{++last_lease_, job, worker, now + jobs_[job].time_limit};
  leases_.emplace(lease.id, lease);
  return lease;
}

void Scheduler::Complete(std::uint64_t lease, JobResult result) {
  auto held = leases_.extract(lease);
  if (!held) return;
  result.index = held.mapped().job;
  results_.push_back(std::move(result));
}

void Scheduler::Revoke(std::uint64_t lease, const std::string& cause) {
  auto held = leases_.extract(lease);
  if (!held) return;
  const std::size_t job = held.mapped().job;
  if (attempts_[job] < jobs_[job].max_attempts) {
    Enqueue(job);
  } else {
    results_.push_back(
        {.index = job, .failure = fmt::format("{} ({})", cause, Count(attempts_[job], "attempt"))});
  }
}

std::vector<std::string> Scheduler::Expire(Instant now) {
  std::vector<Lease> overdue;
  for (const auto& held : leases_) {
    if (held.second.deadline <= now) overdue.push_back(held.second);
  }
  std::vector<std::string> workers;
  for (const Lease& lease : overdue) {
    Revoke(lease.id, fmt::format("not finished after {} s", jobs_[lease.job].time_limit.count()));
    workers.push_back(lease.worker);
  }
  return workers;
}

}  // namespace toolsweep
