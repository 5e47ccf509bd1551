#include "support/aftermath.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "support/hash.h"
#include "support/interrupt.h"

namespace toolsweep {
namespace {

// A guard needs little more than a second. One that has been stopped must not block us for ever.
constexpr std::chrono::seconds kTimeForOrphansToEnd{20};

constexpr const char* kGuardScript = R"(trap '' TERM HUP; read _
marked() { grep -lsz "^TOOLSWEEP_CHILD=.*$0" /proc/[0-9]*/environ | cut -d/ -f3; }
kill -TERM 0 $(marked); sleep 1; kill -KILL $(marked) 0)";

// In the background, so that it is nobody's descendant. It removes twice, because a browser may
// write to its profile until its guard has killed it.
constexpr const char* kJanitorScript = R"(trap '' TERM HUP; {
read _; set -- "$0"*; [ -e "$1" ] || exit; rm -rf -- "$0"*; sleep 2; rm -rf -- "$0"*; } <&3 &)";

/// The lock that guards inherit, or -1.
std::atomic<int> fence_descriptor = -1;

Command TidyingShell(const char* script, const std::string& subject) {
  // It outlives us, and must not hold our caller's pipes open or be ended along with us.
  static const Fd nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  return {.arguments = {"/bin/sh", "-c", script, subject},
          .folder = "/",
          .environment = {{kChildMarksVariable, ""}, {"PATH", "/usr/bin:/bin"}},
          .descriptors = {{1, nowhere.get()}, {2, nowhere.get()}}};
}

struct Janitor {
  explicit Janitor(const fs::path& folder)
      : prefix(folder / ("toolsweep-" + RandomName().substr(0, 8))) {
    Pipe pipe;
    Command shell = TidyingShell(kJanitorScript, prefix);
    shell.descriptors[3] = pipe.read.get();
    RunUnguarded(shell);
    lifeline = std::move(pipe.write);
  }

  std::string prefix;
  Fd lifeline;
};

bool IsFenced(const Fd& folder) {
  struct flock lock = {.l_type = F_WRLCK};
  return fcntl(folder.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

}  // namespace

Command GuardCommand(const std::string& mark, const Fd& lifeline) {
  Command guard = TidyingShell(kGuardScript, mark);
  guard.descriptors[0] = lifeline.get();
  if (const int fence = fence_descriptor; fence >= 0) guard.descriptors[3] = fence;
  return guard;
}

std::string TemporaryNamePrefix() {
  static std::mutex mutex;
  static std::map<fs::path, Janitor> janitors;
  const std::lock_guard lock(mutex);
  const fs::path folder = fs::absolute(fs::temp_directory_path());
  return janitors.try_emplace(folder, folder).first->second.prefix;
}

OrphanFence::OrphanFence(const fs::path& folder)
    : lock_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!lock_) ThrowSystemError("lock", folder);
  const auto deadline = std::chrono::steady_clock::now() + kTimeForOrphansToEnd;
  while (IsFenced(lock_) && std::chrono::steady_clock::now() < deadline) {
    ThrowIfInterrupted();
    std::this_thread::sleep_for(kInterruptPoll);
  }
  // This kind of lock lasts until the last process that has inherited it ends.
  struct flock lock = {.l_type = F_RDLCK};
  int none = -1;
  if (fcntl(lock_.get(), F_OFD_SETLK, &lock) == 0) {
    fence_descriptor.compare_exchange_strong(none, lock_.get());
  }
}

OrphanFence::~OrphanFence() {
  int own = lock_.get();
  fence_descriptor.compare_exchange_strong(own, -1);
  struct flock lock = {.l_type = F_UNLCK};
  fcntl(lock_.get(), F_OFD_SETLK, &lock);
}

}  // namespace toolsweep
