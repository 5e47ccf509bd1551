#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

enum class JobKind { kSurvey, kInventory, kPlan, kVerify };

struct Job {
  JobKind kind = JobKind::kInventory;
  std::string spec;          ///< JSON.
  std::uint64_t weight = 0;  ///< Heavier jobs go first, so that none is left to run alone.
  std::chrono::seconds time_limit{120};
  /// How many workers it may be handed to. One, for a job that may write to an app's server.
  int max_attempts = 3;
  std::string label;  ///< For people: the area, or the role and route.
  /// Addresses whose host and port a remote worker's browser may reach through this machine.
  std::vector<std::string> origins;
  /// Answers Host::Ask, on the thread that called WorkerPool::Run.
  std::function<Json(const Json& question)> on_ask;
};

struct JobResult {
  std::size_t index = 0;        ///< Of the job, in the list that it came in.
  std::filesystem::path shard;  ///< Where the worker published `bytes`.
  std::string bytes;
  std::string failure;  ///< Not empty if there is no shard.
  /// The worker's link to this machine stalled during a job that could not be repeated, so a check
  /// that failed may have failed for that reason alone.
  bool disturbed = false;
};

}  // namespace toolsweep
