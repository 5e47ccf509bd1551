#pragma once

#include <chrono>

namespace toolsweep {

/// Unwinds the stack after a signal, so that destructors stop child processes. Not derived from
/// std::exception, or a handler for a failed job would swallow it.
struct Interrupted {
  int signal;  ///< 0 if the work was cancelled.
};

/// How often a blocking wait should look for a signal.
inline constexpr std::chrono::milliseconds kInterruptPoll{50};

/// Turns SIGINT, SIGTERM and SIGHUP into Interrupted, and SIGPIPE into a failed write.
void CatchInterrupts();

void ThrowIfInterrupted();

/// While this is set, ThrowIfInterrupted throws. It is how another thread stops a worker's job.
void SetWorkCancelled(bool cancelled);

/// While one exists, SIGTERM interrupts nothing: it asks that the work under way be finished.
class DrainScope {
 public:
  DrainScope();
  DrainScope(const DrainScope&) = delete;
  DrainScope& operator=(const DrainScope&) = delete;
  ~DrainScope();

  /// The signal that has come, or 0.
  int signal() const;
};

}  // namespace toolsweep
