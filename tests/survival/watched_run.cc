#include "tests/survival/watched_run.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include "support/error.h"
#include "tests/testing/program.h"

namespace toolsweep {

WatchedRun::WatchedRun(Command command, const fs::path& root, const fs::path& scratch)
    : output_(scratch / "output"), listener_(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0)) {
  const fs::path socket_path = scratch / "disk";
  fs::remove(socket_path);
  sockaddr_un address{.sun_family = AF_UNIX};
  socket_path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  if (bind(listener_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener_.get(), SOMAXCONN) != 0) {
    ThrowSystemError("listen on", socket_path);
  }
  const Fd output(open(output_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  command.descriptors = {{1, output.get()}, {2, output.get()}};
  command.environment.insert({{"LD_PRELOAD", ToolsweepProgram().parent_path() / "libdisk_shim.so"},
                              {"ASAN_OPTIONS", "verify_asan_link_order=0"},
                              {"TEST_DISK_ROOT", root},
                              {"TEST_DISK_SOCKET", socket_path}});
  // Without a guard of ours, so that nothing but toolsweep's own care tidies up after it.
  command.foreground = true;
  child_.emplace(command);
}

std::optional<DiskCall> WatchedRun::NextCall(std::chrono::milliseconds patience) {
  while (true) {
    std::array<pollfd, 2> events{
        {{listener_.get(), POLLIN, 0}, {child_->exit_descriptor(), POLLIN, 0}}};
    if (poll(events.data(), events.size(), patience.count()) <= 0 || events[1].revents != 0) {
      return std::nullopt;
    }
    caller_ = Fd(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    std::string question(PATH_MAX, '\0');
    question.resize(std::max<ssize_t>(recv(caller_.get(), question.data(), question.size(), 0), 0));
    // A worker may be killed as it asks.
    if (question.empty()) continue;
    const std::size_t space = question.find(' ');
    return DiskCall{question.substr(0, space), question.substr(space + 1)};
  }
}

void WatchedRun::Answer(int error) {
  send(caller_.get(), &error, sizeof error, MSG_NOSIGNAL);
  caller_.Close();
}

int WatchedRun::Finish() {
  Answer();
  while (NextCall()) Answer();
  if (const std::optional<int> status = child_->Wait(std::chrono::seconds(10))) return *status;
  throw Error("toolsweep hangs after printing:\n{}", Output());
}

OrphanCatcher::OrphanCatcher() : earlier_(ChildrenOfProcess(getpid())) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

OrphanCatcher::~OrphanCatcher() {
  KillAll();
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

std::vector<pid_t> OrphanCatcher::Living() const {
  while (true) {
    std::vector<pid_t> living = ChildrenOfProcess(getpid());
    std::erase_if(living,
                  [&](pid_t pid) { return std::count(earlier_.begin(), earlier_.end(), pid) > 0; });
    // One that has just ended may have left us its own children.
    if (std::erase_if(living, [](pid_t pid) { return waitpid(pid, nullptr, WNOHANG) != 0; }) == 0) {
      return living;
    }
  }
}

std::vector<std::string> OrphanCatcher::Lingering(std::chrono::seconds patience) const {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!Living().empty() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  std::vector<std::string> lines;
  for (const pid_t pid : Living()) lines.push_back(CommandLineOfProcess(pid));
  return lines;
}

void OrphanCatcher::KillAll() const {
  for (std::vector<pid_t> living = Living(); !living.empty(); living = Living()) {
    for (const pid_t pid : living) kill(pid, SIGKILL);
    for (const pid_t pid : living) waitpid(pid, nullptr, 0);
  }
}

std::string CommandLineOfProcess(pid_t pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", pid)), line);
  std::replace(line.begin(), line.end(), '\0', ' ');
  return line;
}

}  // namespace toolsweep
