#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "coordinator/phases/cache/file_stamps.h"
#include "coordinator/phases/cache/kept_results.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// What the last inventory of this checkout learnt. All of it is dropped when toolsweep itself or
/// the list of files has changed, since either can change what an import means.
class InventoryCache {
 public:
  /// False if an inventory is sure to need workers.
  static bool ExistsFor(const Run& run);

  /// Looks for changed files, and so comes before any job.
  InventoryCache(Run& run, const FileIndex& files);

  bool is_empty() const { return earlier_.is_null(); }
  bool has_changed_file() const { return is_empty() || !stamps_.changed().empty(); }

  /// Call it once the apps are detected, and before anything is merged. True if the manifest is as
  /// the last inventory left it.
  bool CompareWithManifest();

  /// Loaded on first use, without those that the changed files bear on.
  KeptResults& results();

  /// Adds the results of a job that succeeded, and returns their values.
  std::vector<Json> Keep(const std::vector<ResultKey>& keys, const JobResult& result);

  /// Notes that the area's shard has this hash. False if merging it would change nothing.
  bool IsNewToManifest(const std::string& area_id, std::uint64_t shard);

  /// Stores the results while `save_manifest` finishes and saves the manifest. `is_complete` if
  /// that will be up to date in every area in scope.
  void Save(bool is_complete, const std::function<void()>& save_manifest);

 private:
  Run& run_;
  const FileIndex& files_;
  std::string key_;
  /// {"key", "outcome", "results": hash, "merged": [[area, hash]], "stamps"}, or null.
  Json earlier_;
  FileStamps stamps_;
  std::optional<KeptResults> results_;
  std::map<std::string, std::uint64_t> merged_;
  bool is_worth_saving_ = true;
};

}  // namespace toolsweep
