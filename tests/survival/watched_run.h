#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "support/process.h"

namespace toolsweep {

/// A call that is about to change the disk, as programs/disk_shim.cc reports it.
struct DiskCall {
  std::string kind;  ///< create, write, sync, rename, mkdir or remove.
  fs::path path;
};

/// Runs toolsweep, and lets the test see and fail each of its disk calls below `root`.
class WatchedRun {
 public:
  /// `scratch` is a folder outside `root`.
  WatchedRun(Command command, const fs::path& root, const fs::path& scratch);

  /// The call that toolsweep now waits to make. Empty once it has ended, or after `patience`.
  std::optional<DiskCall> NextCall(std::chrono::milliseconds patience = std::chrono::minutes(5));

  /// Lets that call go ahead, or fails it with this errno.
  void Answer(int error = 0);

  /// Lets all calls go ahead, and gives the exit code.
  int Finish();

  pid_t pid() const { return child_->pid(); }
  std::string Output() const { return ReadFile(output_); }

 private:
  fs::path output_;
  Fd listener_;
  Fd caller_;
  std::optional<Child> child_;
};

/// Makes this process the parent of whatever its children leave behind, so that none can hide.
class OrphanCatcher {
 public:
  OrphanCatcher();
  OrphanCatcher(const OrphanCatcher&) = delete;
  ~OrphanCatcher();

  /// The command lines of those that have not ended by themselves after `patience`.
  std::vector<std::string> Lingering(std::chrono::seconds patience) const;

  /// As a loss of power does.
  void KillAll() const;

 private:
  std::vector<pid_t> Living() const;

  std::vector<pid_t> earlier_;  ///< Children that are not toolsweep's.
};

std::string CommandLineOfProcess(pid_t pid);

}  // namespace toolsweep
