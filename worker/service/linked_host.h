#pragma once

#include <optional>
#include <set>
#include <string>

#include "worker/service/job_loop.h"
#include "worker/service/link.h"
#include "worker/service/socks_proxy.h"

namespace toolsweep {

/// The coordinator as jobs see it. A local worker opens the checkout and the app's port itself,
/// and that is all that sets it apart.
///
/// Calls outlast a broken connection for as long as the lease does. They never fail in a way that
/// a job could take for a fact about the repository or the app: the job is stopped instead.
class LinkedHost final : public JobHost {
 public:
  LinkedHost(Link& link, bool local) : link_(link), local_(local) {}
  /// Ends the link's calls, which the proxy's threads may be waiting on.
  ~LinkedHost() override { link_.channel().Close(); }

  /// Later indexes take these files for unreadable.
  void Withhold(std::set<std::string> paths) { withheld_ = std::move(paths); }

  FileIndex Files() override;
  Json Ask(const Json& question) override;
  std::string Proxy() override;

 private:
  template <typename Request, typename Reply>
  Reply Call(grpc::Status (wire::Coordinator::Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Reply*),
             const Request& request);
  [[noreturn]] void Abandon(const std::string& reason);
  void Tunnel(const SocksProxy::Client& client);

  Link& link_;
  const bool local_;
  std::set<std::string> withheld_;
  std::uint64_t questions_ = 0;
  std::optional<SocksProxy> proxy_;
};

}  // namespace toolsweep
