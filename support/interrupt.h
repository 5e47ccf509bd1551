#pragma once

#include <chrono>

namespace toolsweep {

/// Unwinds the stack after a signal, so that destructors stop child processes. Not derived from
/// std::exception, or a handler for a failed job would swallow it.
struct Interrupted {
  int signal;
};

/// How often a blocking wait should look for a signal.
inline constexpr std::chrono::milliseconds kInterruptPoll{50};

/// Turns SIGINT, SIGTERM and SIGHUP into Interrupted, and SIGPIPE into a failed write.
void CatchInterrupts();

void ThrowIfInterrupted();

}  // namespace toolsweep
