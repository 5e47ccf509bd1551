#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace toolsweep {

struct Command {
  std::vector<std::string> arguments;              ///< The first is looked up on PATH.
  std::filesystem::path folder;                    ///< Empty: our own.
  std::map<std::string, std::string> environment;  ///< Added to our own.
  /// The child's descriptor, and ours that it stands for. Unless given here, input is empty and
  /// output goes where ours does.
  std::map<int, int> descriptors;
  /// Stays in our process group, where it can ask for a passphrase on the terminal.
  bool foreground = false;
};

/// A command line that the user wrote, for /bin/sh.
Command ShellCommand(const std::string& line, const std::filesystem::path& folder);

struct Pipe {
  Pipe();
  Fd read;
  Fd write;
};

/// A running command. It and all that it starts end with this object, or with our process,
/// however that dies.
class Child {
 public:
  explicit Child(const Command& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t pid() const { return pid_; }

  /// The exit code, or 128 plus the signal. Empty while it still runs after `patience`.
  std::optional<int> Wait(std::chrono::milliseconds patience = {});

  /// Asks it to end. The destructor does so too, and then insists.
  void Terminate();

  /// Readable once the command has ended.
  int exit_descriptor() const { return exited_.get(); }

 private:
  pid_t pid_ = -1;
  pid_t guard_ = -1;
  Fd lifeline_;
  Fd exited_;
  std::vector<Fd> descendants_;
  std::optional<int> status_;
};

struct CommandResult {
  int status = 0;
  bool timed_out = false;
  std::string out;
  std::string err;

  bool ok() const { return status == 0 && !timed_out; }
};

/// Runs to the end and collects the output. Throws only if the program cannot be started.
CommandResult RunCommand(Command command, std::chrono::milliseconds limit);

std::vector<pid_t> ChildrenOfProcess(pid_t parent);

/// Runs to the end in a process group of its own. What it leaves running outlives us.
void RunUnguarded(const Command& command);

std::optional<std::filesystem::path> FindOnPath(const std::string& program);

}  // namespace toolsweep
