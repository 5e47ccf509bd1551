#include "coordinator/phases/shard_intake.h"

#include "support/durable.h"

namespace toolsweep {

void ShardIntake::MergeNew(Json shard) {
  // When shards come faster than a disk can sync them, the next save must do for the rest.
  constexpr std::size_t kMaxShardsBetweenSaves = 200;
  if (unsaved_.size() >= kMaxShardsBetweenSaves) {
    merger_.Merge(std::move(shard));
    if (Clock::now() >= next_save_) Save();
    return;
  }
  // A shard is of use after a crash only if the manifest on disk has its area.
  if (!has_saved_) Save();
  PublishFile(run_.state().ShardPath(StringAt(shard, "area")), CompactJson(shard));
  MergeLeftover(std::move(shard));
}

void ShardIntake::MergeLeftover(Json shard) {
  unsaved_.push_back(run_.state().ShardPath(StringAt(shard, "area")));
  merger_.Merge(std::move(shard));
  if (Clock::now() >= next_save_) Save();
}

void ShardIntake::MergeCached(Json shard) { merger_.Merge(std::move(shard)); }

void ShardIntake::Save() {
  const Clock::time_point start = Clock::now();
  // Manifest first: deleting a shard earlier would lose its area on a crash.
  run_.Save();
  has_saved_ = true;
  RemoveDurably(std::exchange(unsaved_, {}));
  // Saves take longer as the manifest grows. Spacing them likewise keeps the total linear.
  const Clock::time_point end = Clock::now();
  next_save_ = end + std::max<Clock::duration>(kShortestPause, 50 * (end - start));
}

}  // namespace toolsweep
