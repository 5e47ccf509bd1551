#pragma once

#include <memory>
#include <optional>
#include <string>

#include "proto/credentials.h"
#include "proto/terms.h"

namespace toolsweep {

struct Exchange;

/// There is no way to listen on TCP without credentials.
struct TcpListener {
  std::string address;
  Credentials credentials;
};

/// The dispatcher behind gRPC. It translates and locks, and decides nothing.
class JobServer {
 public:
  JobServer(Exchange& exchange, const std::string& unix_address,
            const std::optional<TcpListener>& listener, LeaseTerms terms);
  ~JobServer();

  /// The listener's, which the system chooses if its address says 0.
  int port() const { return port_; }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  int port_ = 0;
};

}  // namespace toolsweep
