#include "support/stamp.h"

#include <sys/stat.h>

#include <array>
#include <chrono>

#include "support/hash.h"

namespace toolsweep {
namespace {

std::chrono::nanoseconds SinceEpoch(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// A round time may have been cut off by its file system, to two seconds at worst.
std::chrono::milliseconds RoundingOf(const timespec& time) {
  if (time.tv_nsec == 0) return std::chrono::seconds(2);
  return std::chrono::milliseconds(time.tv_nsec % 10'000'000 == 0 ? 10 : 0);
}

}  // namespace

// The clock that the kernel stamps files with.
Stamper::Stamper() { clock_gettime(CLOCK_REALTIME_COARSE, &start_); }

std::uint64_t Stamper::StampOf(const std::string& path) const {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return kMissing;
  if (SinceEpoch(status.st_ctim) + RoundingOf(status.st_ctim) >= SinceEpoch(start_))
    return kUnsettled;
  const std::array<std::int64_t, 4> fields = {SinceEpoch(status.st_ctim).count(),
                                              SinceEpoch(status.st_mtim).count(), status.st_size,
                                              static_cast<std::int64_t>(status.st_ino)};
  return HashOf({reinterpret_cast<const char*>(fields.data()), sizeof(fields)});
}

}  // namespace toolsweep
