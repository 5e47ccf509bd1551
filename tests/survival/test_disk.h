#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "support/files.h"

namespace toolsweep {

/// Which of the changes that were never synced outlast a loss of power.
struct Survivors {
  std::function<bool()> name = [] { return false; };  ///< Asked for each such entry of a folder.
  std::function<bool()> data = [] { return false; };  ///< Asked for each such file.

  /// By turns: nothing, the names without their data, and a random part of each.
  static Survivors Chosen(std::uint32_t seed);
};

/// A real folder, and beside it what a disk would be sure to hold of it: a file's bytes as of its
/// last sync, and a folder's entries as of its own. `.git` is git's business, and always lasts.
class TestDisk {
 public:
  /// All that `root` holds now is safe.
  explicit TestDisk(fs::path root);

  /// From now on, the file's bytes last only as far as they are synced.
  void WillWrite(const fs::path& file);
  void Sync(const fs::path& file_or_folder);

  /// Changes with anything that is or would be on the disk.
  std::string Digest();

  /// Rewrites the folder to what is left. Nothing may be running in it.
  void LosePower(const Survivors& survivors = {});

 private:
  using Entries = std::map<std::string, ino_t>;
  /// By path. A folder's ends in a slash.
  using Image = std::map<std::string, std::string>;

  struct Node {
    Fd handle;  ///< Keeps a deleted file readable, and its number from being used again.
    bool is_folder = false;
    bool written = false;
    std::string synced_bytes;
    Entries synced_entries;

    fs::path path() const;
  };

  ino_t Hold(const fs::path& path);
  Entries EntriesNow(const Node& folder);
  void SyncAll(ino_t folder);
  void AddToImage(ino_t folder, const std::string& path, const Survivors& survivors, Image& image);

  fs::path root_;
  std::map<ino_t, Node> nodes_;
};

}  // namespace toolsweep
