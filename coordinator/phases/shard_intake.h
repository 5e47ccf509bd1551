#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"
#include "shards/merge.h"

namespace toolsweep {

/// Merges shards in sequence, and deletes each from disk once a saved manifest holds it. All must
/// have passed CheckShard.
class ShardIntake {
 public:
  explicit ShardIntake(Run& run) : run_(run), merger_(run.manifest()) {}

  /// Publishes it as `areas/<id>.tools.json` first, so that a crash does not lose the work.
  void MergeNew(Json shard);
  /// One that lies there already.
  void MergeLeftover(Json shard);
  /// One that would cost little to make again.
  void MergeCached(Json shard);
  void MarkUnchanged(const std::string& area_id) { merger_.MarkInventoried(area_id); }

  void Save();

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kShortestPause{2};

  Run& run_;
  ShardMerger merger_;
  std::vector<fs::path> unsaved_;
  bool has_saved_ = false;
  Clock::time_point next_save_ = Clock::now() + kShortestPause;
};

}  // namespace toolsweep
