#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/process.h"

namespace toolsweep {

/// The worker processes on this machine. All end with this object.
class LocalWorkers {
 public:
  /// `program` is the toolsweep binary.
  LocalWorkers(fs::path program, std::size_t limit) : program_(std::move(program)), limit_(limit) {}

  /// Starts workers until there are `wanted`, or as many as may be. Throws if they keep exiting
  /// before they connect.
  void Provide(std::size_t wanted, const std::string& address);

  /// Ends one that had connected, and is now dead or frozen.
  void Dismiss(const std::string& name);

  /// Sends each this signal.
  void Signal(int signal);

  std::vector<pid_t> Pids() const;

 private:
  fs::path program_;
  std::size_t limit_;
  std::map<std::string, std::unique_ptr<Child>> children_;
  int started_ = 0;
  std::size_t exits_since_dismissal_ = 0;
};

}  // namespace toolsweep
