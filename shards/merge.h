#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shards/manifest.h"

namespace toolsweep {

/// From what each of the area's files adds to it.
Json ComposeShard(std::string_view area_id, std::vector<Json> parts);

/// Throws an InputError that says why, unless `shard` is one of that area, of version 3 or 4.
void CheckShard(const Json& shard, std::string_view area_id);

/// Takes back the approval of a tool whose contract has changed, and notes why.
void ReturnToGate(Json& tool, std::string_view why);

/// Brings a known entry up to date with what analysis says of its action now, keeping what people
/// changed. `analysed` tells which side changed a key.
void RefreshTool(Json& known, const Json& fresh);

/// Merges shards into a manifest, whose areas and tools nothing else may change meanwhile.
/// Merging a shard twice changes nothing, and after FinishInventory the order makes no difference.
class ShardMerger {
 public:
  explicit ShardMerger(Manifest& manifest);

  /// `shard` must have passed CheckShard. Marks its area as inventoried.
  void Merge(Json shard);

  /// For an area whose shard the manifest is known to hold.
  void MarkInventoried(const std::string& area_id);

 private:
  void Add(Json tool, const std::string& area_id);
  void RecordCoverage(const std::string& area_id, Json& shard);

  Manifest& manifest_;
  std::unordered_map<std::string, std::size_t> tool_by_key_;
  std::unordered_map<std::string, std::vector<std::size_t>> tools_by_area_;
  std::unordered_map<std::string, std::size_t> area_by_id_;
  std::unordered_map<std::string, std::size_t> coverage_by_area_;
};

}  // namespace toolsweep
