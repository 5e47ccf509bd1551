#include "support/interrupt.h"

#include <atomic>
#include <csignal>

namespace toolsweep {
namespace {

std::atomic<int> received_signal{0};

}  // namespace

void CatchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { received_signal = signal; };
  action.sa_flags = SA_RESTART;
  for (int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

void ThrowIfInterrupted() {
  if (int signal = received_signal) throw Interrupted{signal};
}

}  // namespace toolsweep
