#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/fanout/job.h"

namespace toolsweep {

/// The scheduler behind gRPC. It translates and locks, and decides nothing.
class JobServer {
 public:
  struct News {
    std::vector<JobResult> results;
    std::vector<std::string> overdue_workers;
  };

  /// Workers will publish their shards in `attempts_folder`.
  JobServer(const std::string& address, std::filesystem::path attempts_folder);
  ~JobServer();

  /// Each worker gets this with its next lease.
  void SetWorkspace(const std::filesystem::path& root, const std::vector<std::string>& paths);

  void Start(std::vector<Job> jobs);

  /// Returns as soon as there is a result, or else after `patience`.
  News Wait(std::chrono::milliseconds patience);

  bool HasConnected(const std::string& worker) const;

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

}  // namespace toolsweep
