#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "support/aftermath.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kTimeToTerminate{3};

/// Unlike a process id, the descriptor cannot come to mean another process.
Fd OpenProcess(pid_t pid) { return Fd(static_cast<int>(syscall(SYS_pidfd_open, pid, 0))); }

void SendSignal(const Fd& process, int signal) {
  syscall(SYS_pidfd_send_signal, process.get(), signal, nullptr, 0);
}

std::vector<char*> NullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> EnvironmentFor(const Command& command) {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string variable = *entry;
    if (!command.environment.contains(variable.substr(0, variable.find('=')))) {
      variables.push_back(std::move(variable));
    }
  }
  for (const auto& [name, value] : command.environment) {
    variables.push_back(std::string(name).append("=").append(value));
  }
  return variables;
}

/// `group`: 0 for a new process group, -1 for ours.
pid_t Spawn(const Command& command, pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // Copies out of the way, in case one of our descriptors has the number that another must get.
  constexpr int kAboveAnyTarget = 32;
  std::vector<Fd> copies;
  for (const auto& [theirs, ours] : command.descriptors) {
    copies.emplace_back(fcntl(ours, F_DUPFD_CLOEXEC, kAboveAnyTarget));
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(), theirs);
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | (group >= 0 ? POSIX_SPAWN_SETPGROUP : 0));

  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> variables = EnvironmentFor(command);
  pid_t pid = -1;
  int error = posix_spawnp(&pid, arguments.at(0).c_str(), &actions, &attributes,
                           NullTerminated(arguments).data(), NullTerminated(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) ThrowSystemError("start", arguments[0]);
  return pid;
}

/// Adds a descriptor for each process below `pid`, whatever group or session it has moved to.
void CollectDescendants(pid_t pid, std::vector<Fd>& found) {
  for (const pid_t child : ChildrenOfProcess(pid)) {
    found.push_back(OpenProcess(child));
    CollectDescendants(child, found);
  }
}

/// Appends what is waiting, and closes the pipe at its end.
void DrainPipe(Fd& pipe, std::string& into) {
  std::array<char, 1 << 16> buffer;
  ssize_t count = 0;
  while (pipe && (count = read(pipe.get(), buffer.data(), buffer.size())) >= 0) {
    if (count == 0) pipe.Close();
    into.append(buffer.data(), count);
    if (static_cast<std::size_t>(count) < buffer.size()) break;
  }
}

}  // namespace

Command ShellCommand(const std::string& line, const fs::path& folder) {
  return {.arguments = {"/bin/sh", "-c", line}, .folder = folder};
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) ThrowSystemError("create", "a pipe");
  read = Fd(ends[0]);
  write = Fd(ends[1]);
}

Child::Child(const Command& command) {
  Command marked = command;
  if (!command.foreground) {
    const std::string mark = RandomName();
    const char* inherited = std::getenv(kChildMarksVariable);
    marked.environment[kChildMarksVariable] = (inherited != nullptr ? inherited : "") + mark;
    Pipe lifeline;
    guard_ = Spawn(GuardCommand(mark, lifeline.read), 0);
    lifeline_ = std::move(lifeline.write);
  }
  try {
    pid_ = Spawn(marked, guard_);
  } catch (...) {
    if (guard_ > 0 && kill(guard_, SIGKILL) == 0) waitpid(guard_, nullptr, 0);
    throw;
  }
  exited_ = OpenProcess(pid_);
}

Child::~Child() {
  Terminate();
  const auto deadline = std::chrono::steady_clock::now() + kTimeToTerminate;
  if (!Wait(kTimeToTerminate) && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
  for (const Fd& process : descendants_) {
    pollfd exit{process.get(), POLLIN, 0};
    while (process && std::chrono::steady_clock::now() < deadline &&
           poll(&exit, 1, kInterruptPoll.count()) <= 0) {
    }
    SendSignal(process, SIGKILL);
  }
  // The guard is reaped last: until then no other process can be given the group's number.
  if (guard_ > 0 && kill(-guard_, SIGKILL) == 0) waitpid(guard_, nullptr, 0);
}

std::optional<int> Child::Wait(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!status_) {
    int status = 0;
    if (waitpid(pid_, &status, WNOHANG) == pid_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    } else if (std::chrono::steady_clock::now() >= deadline) {
      break;
    } else {
      pollfd exit{exited_.get(), POLLIN, 0};
      poll(&exit, 1, std::min(patience, kInterruptPoll).count());
    }
  }
  return status_;
}

void Child::Terminate() {
  // First, since they lose their parent as soon as it ends.
  if (!status_) CollectDescendants(pid_, descendants_);
  for (const Fd& process : descendants_) SendSignal(process, SIGTERM);
  if (guard_ > 0) {
    kill(-guard_, SIGTERM);
    kill(-guard_, SIGCONT);
  } else if (!status_) {
    kill(pid_, SIGTERM);
  }
}

CommandResult RunCommand(Command command, std::chrono::milliseconds limit) {
  Pipe out;
  Pipe err;
  command.descriptors[STDOUT_FILENO] = out.write.get();
  command.descriptors[STDERR_FILENO] = err.write.get();
  Child child(command);
  for (Pipe* pipe : {&out, &err}) {
    pipe->write.Close();
    fcntl(pipe->read.get(), F_SETFL, O_NONBLOCK);
  }

  CommandResult result;
  const auto deadline = std::chrono::steady_clock::now() + limit;
  // Waits for the exit and not for the pipes, which a daemon that it started may keep open.
  for (std::optional<int> status; !status && !result.timed_out;) {
    std::array<pollfd, 3> events{{{out.read.get(), POLLIN, 0},
                                  {err.read.get(), POLLIN, 0},
                                  {child.exit_descriptor(), POLLIN, 0}}};
    poll(events.data(), events.size(), kInterruptPoll.count());
    ThrowIfInterrupted();
    status = child.Wait();
    DrainPipe(out.read, result.out);
    DrainPipe(err.read, result.err);
    result.status = status.value_or(-1);
    result.timed_out = !status && std::chrono::steady_clock::now() >= deadline;
  }
  return result;
}

std::vector<pid_t> ChildrenOfProcess(pid_t parent) {
  std::vector<pid_t> found;
  std::error_code gone;
  fs::directory_iterator thread(fs::path("/proc") / std::to_string(parent) / "task", gone);
  for (; thread != fs::directory_iterator(); thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) found.push_back(child);
  }
  return found;
}

void RunUnguarded(const Command& command) { waitpid(Spawn(command, 0), nullptr, 0); }

std::optional<fs::path> FindOnPath(const std::string& program) {
  const char* path = std::getenv("PATH");
  for (std::string_view folder : Split(path != nullptr ? path : "", ':')) {
    fs::path candidate = fs::path(folder) / program;
    if (access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

}  // namespace toolsweep
