#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

namespace toolsweep {

struct WorkerSettings {
  std::string address;  ///< HOST:PORT, or unix:PATH for a worker that the coordinator has started.
  std::filesystem::path credentials;
  std::string name;  ///< Empty: the machine's name and the process id.
  std::filesystem::path health_socket;
  /// Exit after this long without a coordinator. Empty: wait for the next one for ever.
  std::optional<std::chrono::seconds> idle_exit;

  /// It shares the coordinator's disk and network, and ends with it.
  bool IsLocal() const { return address.starts_with("unix:"); }
};

/// Does the jobs that coordinators at the address lease to it. After SIGTERM, it returns once the
/// running job has been reported.
void RunWorker(const WorkerSettings& settings);

}  // namespace toolsweep
