#pragma once

#include <cstdint>
#include <ctime>
#include <string>

namespace toolsweep {

/// Tells, without reading a file or folder, whether it has changed since an earlier run.
class Stamper {
 public:
  /// It has changed since the stamper was made, so what was read of it meanwhile may be old or new.
  static constexpr std::uint64_t kUnsettled = 0;
  static constexpr std::uint64_t kMissing = 1;

  /// Make it before anything is read that the stamps are to vouch for.
  Stamper();

  /// Differs once the file has been written, replaced, made or removed. `path` is in bytes.
  std::uint64_t StampOf(const std::string& path) const;

 private:
  timespec start_{};
};

}  // namespace toolsweep
