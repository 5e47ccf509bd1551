#pragma once

#include <functional>
#include <future>
#include <list>
#include <string>
#include <thread>

#include "support/files.h"

namespace toolsweep {

/// A SOCKS5 proxy on loopback, for this worker's browser. Chromium can show such a proxy no token,
/// so it serves only sockets that belong to our own user.
class SocksProxy {
 public:
  struct Client {
    const Fd& socket;
    std::string host;  ///< As in a URL.
    int port;

    /// Tells the client that it is connected. Without this, it has been refused.
    void Confirm() const;
  };

  /// `serve` is called on a thread for each connection, which is closed when it returns.
  explicit SocksProxy(std::function<void(const Client&)> serve);
  ~SocksProxy();

  const std::string& url() const { return url_; }

 private:
  struct Connection {
    Fd socket;
    std::future<void> served;
  };

  void AcceptAll();
  void Greet(const Fd& socket) const;

  std::function<void(const Client&)> serve_;
  Fd listener_;
  int port_ = 0;
  std::string url_;
  std::list<Connection> connections_;
  std::thread acceptor_;
};

}  // namespace toolsweep
