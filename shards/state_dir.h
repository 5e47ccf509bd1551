#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shards/manifest.h"
#include "support/aftermath.h"
#include "support/error.h"
#include "support/files.h"

namespace toolsweep {

inline constexpr std::string_view kStateFolder = ".webmcpify";
inline constexpr std::string_view kManifestPath = ".webmcpify/manifest.json";
inline constexpr std::string_view kReportPath = ".webmcpify/report.md";

/// Reads the manifest without locking or writing anything; version 2 is migrated in memory.
/// Empty if there is none yet. Throws an InputError if it is damaged or another program's.
std::optional<Manifest> ReadManifest(const fs::path& root);

/// Another command is writing to the state folder.
class StateLocked : public Error {
 public:
  using Error::Error;
};

/// `.webmcpify/`, locked for one writer. The kernel frees the lock when its holder dies.
class StateDir {
 public:
  enum class Access {
    kWrite,  ///< Waits a moment for the lock, and then throws StateLocked.
    kRead,   ///< Takes no lock and changes nothing, so it works beside a writer. Save throws.
  };

  explicit StateDir(fs::path root, Access access = Access::kWrite);
  StateDir(const StateDir&) = delete;
  StateDir& operator=(const StateDir&) = delete;
  ~StateDir();

  const fs::path& root() const { return root_; }
  std::optional<Manifest> Load();

  /// Refuses if someone has changed the file since we read or wrote it. Comments cannot be kept,
  /// so a manifest that has any is first copied aside; the result is then where.
  std::optional<std::string> Save(const Manifest& manifest);

  /// A hash of the manifest as it was last loaded or saved.
  std::string Digest() const;

  fs::path ShardPath(std::string_view area_id) const;

  /// Every `areas/<id>.tools.json`, as sorted area ids.
  std::vector<std::string> LeftoverShards() const;

  fs::path PathOf(std::string_view name) const { return folder_ / name; }

 private:
  fs::path root_;
  fs::path folder_;
  Fd lock_;  ///< None for a reader.
  std::optional<OrphanFence> fence_;
  std::optional<std::string> on_disk_;
  bool saved_ = false;
};

}  // namespace toolsweep
