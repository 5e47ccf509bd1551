#include "support/stamp.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <chrono>

#include "support/hash.h"
#include "support/path_spelling.h"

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

Stamper::Stamper(const fs::path& root) : root_(open(root.c_str(), O_PATH | O_CLOEXEC)) {
  if (!root_) ThrowSystemError("read", root);
  // The clock that the kernel stamps files with.
  clock_gettime(CLOCK_REALTIME_COARSE, &start_);
}

std::uint64_t Stamper::StampOf(std::string_view path) const {
  struct stat status {};
  if (fstatat(root_.get(), PathBytes(path).c_str(), &status, AT_EMPTY_PATH) != 0) return kMissing;
  if (SinceEpoch(status.st_ctim) + RoundingOf(status.st_ctim) >= SinceEpoch(start_))
    return kUnsettled;
  const std::array<std::int64_t, 4> fields = {SinceEpoch(status.st_ctim).count(),
                                              SinceEpoch(status.st_mtim).count(), status.st_size,
                                              static_cast<std::int64_t>(status.st_ino)};
  return HashOf({reinterpret_cast<const char*>(fields.data()), sizeof(fields)});
}

}  // namespace toolsweep
