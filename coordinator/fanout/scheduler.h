#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "coordinator/fanout/job_queue.h"
#include "proto/terms.h"

namespace toolsweep {

/// Why a lease ended without a result.
enum class Loss {
  kNeverStarted,  ///< Costs the job nothing. For a server write, this must be certain.
  kMishap,        ///< The network or the machine failed, which says nothing against the job.
  kDeath,         ///< The worker died or overran, perhaps because of the job.
};

struct Lease {
  std::size_t job = 0;
  bool local = false;
  Instant granted;
  bool traced = false;  ///< The worker is to name each file that it works on.
  std::string file;     ///< The last one that it named.
  bool doubted = false;
};

/// Decides which job runs next and when to give up on one. It has no threads, sockets, files or
/// clock. Leases are numbered from 1, and a call about one that has ended does nothing.
class Scheduler {
 public:
  /// Drops what is left of earlier jobs, and ends their leases.
  void Start(std::vector<Job> jobs);

  /// The waiting job that suits the worker best, or else a second copy of a straggler. The worker
  /// then knows that job's family.
  std::optional<std::uint64_t> Acquire(Abilities& worker, Instant now);

  /// The first result wins, and ends the job's other leases.
  void Complete(std::uint64_t lease, JobResult result, Instant now);

  /// Takes a job back. It waits for another worker, or fails if it has had its attempts.
  void Revoke(std::uint64_t lease, Loss loss, const std::string& cause);

  /// Its worker may be gone. The lease stands, but another worker may do the job meanwhile.
  void Doubt(std::uint64_t lease);

  void NoteFile(std::uint64_t lease, const std::string& file);

  /// Revokes overdue leases, and finds the stragglers.
  void Review(Instant now);

  /// Every job yields exactly one result.
  std::vector<JobResult> TakeResults() { return std::exchange(results_, {}); }

  /// The leases that have ended since the last call, for whatever reason.
  std::vector<std::uint64_t> TakeEnded() { return std::exchange(ended_, {}); }

  /// Null if it has ended.
  const Lease* Find(std::uint64_t lease) const;
  const Job& job(std::size_t index) const { return jobs_.at(index); }
  const std::vector<std::string>& Withheld(std::size_t job) const { return tries_[job].withheld; }

  std::size_t CountWaiting(bool in_browser) const { return waiting_.size(in_browser); }
  /// Without those of spare jobs.
  std::size_t CountLeases() const;
  bool HasOffer() const {
    return CountWaiting(false) + CountWaiting(true) + stragglers_.size() > 0;
  }
  bool has_result() const { return !results_.empty(); }

 private:
  /// How one job has fared.
  struct Tries {
    std::vector<std::uint64_t> leases;
    bool granted = false;
    int mishaps = 0;
    std::vector<std::string> deaths;  ///< The file that each worker named last, if any.
    std::vector<std::string> withheld;
  };

  std::optional<std::size_t> ChooseJob(const Abilities& worker) const;
  bool MayRunAgain(std::size_t job) const;
  void QueueIfUnattended(std::size_t job);
  void Unqueue(std::size_t job);
  void EndLease(std::uint64_t lease);
  void Conclude(std::size_t job, JobResult result);
  /// The failure, unless leaving a file out lets the job go on.
  std::optional<std::string> JudgeDeaths(std::size_t job, const std::string& cause);

  std::vector<Job> jobs_;
  std::vector<Tries> tries_;
  JobQueue waiting_;
  std::set<std::size_t> stragglers_;
  std::map<std::uint64_t, Lease> leases_;
  std::uint64_t last_lease_ = 0;
  Instant::duration time_taken_{};
  int jobs_timed_ = 0;
  std::vector<JobResult> results_;
  std::vector<std::uint64_t> ended_;
};

}  // namespace toolsweep
