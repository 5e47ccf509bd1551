// What both ends of toolsweep.proto must agree on.
#pragma once

#include <chrono>
#include <cstddef>

namespace toolsweep {

using Instant = std::chrono::steady_clock::time_point;

/// Every interval of the protocol follows from the length of a lease.
struct LeaseTerms {
  /// A worker that is silent for this long has lost its job, and stops it.
  std::chrono::milliseconds length{30'000};

  std::chrono::milliseconds heartbeat() const { return length / 30; }
  /// A longer wait for an answer may have made a browser's checks fail.
  std::chrono::milliseconds stall() const { return length / 10; }
  /// After this much silence a worker gets no job, and one that can be repeated goes to another.
  std::chrono::milliseconds doubt() const { return length / 6; }
  /// How long a job has to stop before its worker starts afresh.
  std::chrono::milliseconds time_to_stop() const { return length / 3; }
};

/// Well below the 4 MiB that gRPC accepts in a message.
inline constexpr std::size_t kReportPieceBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxShardBytes = std::size_t{1} << 30;

inline constexpr const char* kVersionMetadata = "toolsweep-version";
inline constexpr const char* kTokenMetadata = "authorization";

}  // namespace toolsweep
