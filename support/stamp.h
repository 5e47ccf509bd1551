#pragma once

#include <cstdint>
#include <ctime>
#include <string_view>

#include "support/files.h"

namespace toolsweep {

/// Tells, without reading a file or folder, whether it has changed since an earlier run.
class Stamper {
 public:
  /// It has changed since the stamper was made, so what was read of it meanwhile may be old or new.
  static constexpr std::uint64_t kUnsettled = 0;
  static constexpr std::uint64_t kMissing = 1;

  /// Make it before anything is read that the stamps are to vouch for.
  explicit Stamper(const fs::path& root);

  /// Differs once the file has been written, replaced, made or removed. `path` is absolute, or
  /// relative to the root.
  std::uint64_t StampOf(std::string_view path) const;

 private:
  Fd root_;  ///< Spares the system the way to it for each file.
  timespec start_{};
};

}  // namespace toolsweep
