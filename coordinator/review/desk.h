#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "coordinator/review/code_owners.h"
#include "shards/manifest.h"
#include "support/files.h"

namespace toolsweep {

/// The manifest at one moment, with the rows of the list. Never changed once it is shared.
struct Edition {
  struct Row {
    Json shown;
    const Json* tool = nullptr;
    std::uint64_t since = 0;  ///< The edition in which `shown` was made.
  };

  /// Throws an InputError if there is no such tool.
  const Row& RowNamed(const std::string& id) const;

  std::uint64_t number = 0;
  Manifest manifest;
  std::vector<Row> rows;  ///< Of the tools in scope.
  std::unordered_map<std::string, std::size_t> row_by_id;
  std::uint64_t listed_since = 0;  ///< The edition in which the list of ids last changed.
};

/// The page's way to the manifest. It reads without the lock, and holds that only while it saves
/// decisions, so that other commands can run meanwhile. Safe to call from any thread.
class Desk {
 public:
  /// Throws an InputError if the manifest is damaged. There need not be one yet.
  explicit Desk(fs::path root);

  /// What has changed after edition `since`, which is 0 at first:
  ///
  ///     {"edition", "overview", "rows", "complete", "problem", "live"}
  ///
  /// `rows` are all rows if `complete`, or else the changed ones. `problem` says why the manifest
  /// on disk cannot be read, and `live` is what a running command reports.
  Json News(std::uint64_t since);

  /// Applies each decision to the manifest as it is on disk now, and saves once. The result has
  /// for each what ApplyDecision gave, or {"refused": why}. Throws if the lock is taken.
  Json Decide(const Json& decisions);

  /// As of the last call of either. Never waits for one.
  std::shared_ptr<const Edition> edition() const;

 private:
  std::string StampOfManifest() const;
  void Refresh();
  void Publish(Manifest manifest);

  const fs::path root_;
  fs::path top_;        ///< Of the work tree.
  std::string prefix_;  ///< From there to the root.
  bool has_git_ = false;

  std::mutex disk_mutex_;  ///< Held while reading or deciding. Guards the four below.
  std::string stamp_;
  std::string problem_;
  std::string owners_text_;
  CodeOwners owners_;

  mutable std::mutex edition_mutex_;
  std::shared_ptr<const Edition> edition_ = std::make_shared<Edition>();
};

}  // namespace toolsweep
