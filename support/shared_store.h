#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "support/files.h"

namespace toolsweep {

/// Small values that the processes of one machine compute for each other, in one file of the cache
/// folder. A file for each would cost more than most of them take to compute.
///
/// The file only grows, so there are no locks. It starts anew when it is full, damaged or of
/// another `edition`. Nothing here throws: what cannot be stored is not found.
class SharedStore {
 public:
  SharedStore(const fs::path& name, std::uint64_t edition);

  std::optional<std::string> Find(std::uint64_t key);
  void Add(std::uint64_t key, std::string_view value);

 private:
  struct Header {
    std::uint64_t edition = 0;
    std::uint64_t key = 0;
    std::uint64_t checksum = 0;
    std::uint64_t size = 0;
  };

  void Open();
  /// Indexes what others have added. False if the file cannot be used.
  bool CatchUp();

  fs::path path_;
  std::uint64_t edition_;
  Fd file_;
  std::uint64_t indexed_bytes_ = 0;
  /// With the offset of the value.
  std::unordered_map<std::uint64_t, std::pair<Header, std::uint64_t>> index_;
};

}  // namespace toolsweep
