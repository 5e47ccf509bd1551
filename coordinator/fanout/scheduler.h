#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "coordinator/fanout/job.h"

namespace toolsweep {

using Instant = std::chrono::steady_clock::time_point;

struct Lease {
  std::uint64_t id = 0;
  std::size_t job = 0;
  std::string worker;
  Instant deadline;
};

/// Decides who does which job. It has no threads, sockets, files or clock.
class Scheduler {
 public:
  /// Drops what is left of earlier jobs. Their leases become stale.
  void Start(std::vector<Job> jobs);

  /// The heaviest waiting job, if there is one.
  std::optional<Lease> Acquire(const std::string& worker, Instant now);

  /// Ends a lease with its worker's result. A stale lease is ignored.
  void Complete(std::uint64_t lease, JobResult result);

  /// Takes a job back. It waits for another worker, or fails if it has had its attempts.
  void Revoke(std::uint64_t lease, const std::string& cause);

  /// Revokes the overdue leases, and names their workers.
  std::vector<std::string> Expire(Instant now);

  /// Every job yields exactly one result.
  std::vector<JobResult> TakeResults() { return std::exchange(results_, {}); }

  bool has_waiting_job() const { return !waiting_.empty(); }
  bool has_result() const { return !results_.empty(); }
  const Job& job(std::size_t index) const { return jobs_.at(index); }

 private:
  void Enqueue(std::size_t job);

  std::vector<Job> jobs_;
  std::vector<int> attempts_;
  std::set<std::pair<std::int64_t, std::size_t>> waiting_;  ///< By negated weight, then index.
  std::map<std::uint64_t, Lease> leases_;
  std::uint64_t last_lease_ = 0;
  std::vector<JobResult> results_;
};

}  // namespace toolsweep
