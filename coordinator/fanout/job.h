#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

enum class JobKind { kSurvey, kInventory, kPlan, kVerify, kParseAhead };

struct Job {
  JobKind kind = JobKind::kInventory;
  std::string spec;          ///< JSON.
  std::uint64_t weight = 0;  ///< Heavier jobs go first, so that none is left to run alone.
  std::chrono::seconds time_limit{120};
  /// How many workers it may cost. One, for a job that may write to an app's server: such a job is
  /// started at most once. Any other may be repeated, and may run on two workers at a time.
  int max_attempts = 3;
  std::string label;  ///< For people: the area, or the role and route.
  /// Jobs of one family need the same files or tab, so a worker is kept to those that it knows.
  std::string family;
  /// Addresses whose host and port a remote worker's browser may reach through this machine.
  std::vector<std::string> origins;
  /// Answers Host::Ask, on the thread that called WorkerPool::Run. The question gains
  /// `"disturbed": true` where a result would be that.
  std::function<Json(const Json& question)> on_ask;

  bool NeedsBrowser() const { return kind == JobKind::kVerify; }
  /// It only saves later jobs time: nobody waits for it, or hears how it went.
  bool IsSpare() const { return kind == JobKind::kParseAhead; }
  bool IsRepeatable() const { return max_attempts > 1; }
};

struct JobResult {
  std::size_t index = 0;  ///< Of the job, in the list that it came in.
  std::string bytes;      ///< The shard.
  std::string failure;    ///< Not empty if there is no shard.
  /// The worker's link to this machine stalled, and the job could not be repeated. A check that
  /// failed may have failed for that reason alone.
  bool disturbed = false;
  /// Files that killed workers, and that the job has taken for unreadable. Never cache such a
  /// shard.
  std::vector<std::string> withheld;
  std::string remote_worker;  ///< Its name. Empty for a local one.
};

/// One worker, for a person to look at.
struct WorkerView {
  std::string name;
  bool remote = false;
  bool has_browser = false;
  std::string job;  ///< The kind and label of what it runs now. Empty if it is idle.
  std::size_t jobs_done = 0;
  bool lost = false;
};

}  // namespace toolsweep
