#include "support/interrupt.h"

#include <atomic>
#include <csignal>

namespace toolsweep {
namespace {

std::atomic<int> received_signal{0};
std::atomic<bool> work_cancelled{false};
std::atomic<int> drain_scopes{0};

}  // namespace

void CatchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    if (signal != SIGTERM || received_signal == 0) received_signal = signal;
  };
  action.sa_flags = SA_RESTART;
  for (int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

void ThrowIfInterrupted() {
  const int signal = received_signal;
  if (signal != 0 && (signal != SIGTERM || drain_scopes == 0)) throw Interrupted{signal};
  if (work_cancelled) throw Interrupted{0};
}

void SetWorkCancelled(bool cancelled) { work_cancelled = cancelled; }

DrainScope::DrainScope() { ++drain_scopes; }

DrainScope::~DrainScope() { --drain_scopes; }

int DrainScope::signal() const { return received_signal; }

}  // namespace toolsweep
