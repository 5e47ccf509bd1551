#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

#include "support/files.h"

namespace toolsweep {

/// A WebSocket server on a free loopback port, for short text messages.
class TestSocket {
 public:
  /// Returns the reply to a message. It runs on the server's thread.
  using Handler = std::function<std::string(const std::string& message)>;

  explicit TestSocket(Handler handler);
  ~TestSocket();

  /// With the scheme http, as `backendOrigins` names it.
  const std::string& origin() const { return origin_; }

 private:
  void Serve();
  /// Takes what is complete off `inbox`.
  std::string Respond(std::string& inbox) const;

  Handler handler_;
  Fd listener_;
  std::string origin_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace toolsweep
