// gRPC's standard health service, on a Unix socket. The kubelet's own gRPC probe speaks no TLS, and
// no TCP port of ours is open without it, so probes run `toolsweep health` instead.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

namespace toolsweep {

enum class HealthQuestion { kAlive, kReady };

class HealthServer {
 public:
  /// `answer` is called on other threads.
  HealthServer(const std::filesystem::path& socket, std::function<bool(HealthQuestion)> answer);
  ~HealthServer();

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

/// Throws an Error that says why, unless the answer is yes.
void CheckHealth(const std::filesystem::path& socket, HealthQuestion question);

}  // namespace toolsweep
