#include "worker/service/socks_proxy.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "proto/relay.h"
#include "support/interrupt.h"
#include "support/text.h"

// The messages are those of RFC 1928. Chromium always sends a host as a name, even an address.

namespace toolsweep {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view kSocksNoAuthentication = "\5\0"sv;
constexpr std::string_view kSocksConnectByName = "\5\1\0\3"sv;
constexpr std::string_view kSocksConnected = "\5\0\0\1\0\0\0\0\0\0"sv;

/// Shorter than `count` only if the socket has closed.
std::string ReceiveBytes(const Fd& socket, std::size_t count) {
  std::string bytes(count, '\0');
  const ssize_t received = count == 0 ? 0 : recv(socket.get(), bytes.data(), count, MSG_WAITALL);
  bytes.resize(std::max<ssize_t>(received, 0));
  return bytes;
}

/// One byte of length, and that many bytes.
std::string ReceiveCounted(const Fd& socket) {
  const std::string length = ReceiveBytes(socket, 1);
  return length.empty() ? "" : ReceiveBytes(socket, static_cast<unsigned char>(length[0]));
}

/// TCP has no SO_PEERCRED, but the kernel lists the owner of the connection's other end.
bool IsOfOurUser(const sockaddr_in& peer, int our_port) {
  static const RE2 owner(R"(^ \w+ \S+ \S+ \w+ +(\d+) )");
  const std::string ends = fmt::format(" {:08X}:{:04X} {:08X}:{:04X}", peer.sin_addr.s_addr,
                                       ntohs(peer.sin_port), htonl(INADDR_LOOPBACK), our_port);
  // The list shifts while it is read, which now and then hides a line.
  for (int reading = 0; reading < 3; ++reading) {
    std::ifstream sockets("/proc/net/tcp");
    for (std::string line; std::getline(sockets, line);) {
      const std::size_t at = line.find(ends + " 01 ");
      uid_t user = 0;
      if (at == std::string::npos) continue;
      return RE2::PartialMatch(line.substr(at + ends.size()), owner, &user) && user == geteuid();
    }
  }
  return false;
}

}  // namespace

void SocksProxy::Client::Confirm() const { SendAll(socket, kSocksConnected); }

SocksProxy::SocksProxy(std::function<void(const Client&)> serve)
    : serve_(std::move(serve)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), SOMAXCONN) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    ThrowSystemError("listen on", "127.0.0.1");
  }
  port_ = ntohs(address.sin_port);
  url_ = fmt::format("socks5://127.0.0.1:{}", port_);
  acceptor_ = std::thread([this] { AcceptAll(); });
}

SocksProxy::~SocksProxy() {
  shutdown(listener_.get(), SHUT_RDWR);
  acceptor_.join();
  for (const Connection& connection : connections_) shutdown(connection.socket.get(), SHUT_RDWR);
}

void SocksProxy::AcceptAll() {
  for (;;) {
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    Fd client(accept4(listener_.get(), reinterpret_cast<sockaddr*>(&peer), &size, SOCK_CLOEXEC));
    if (!client && errno == EINVAL) return;  // The listener has been shut down.
    if (!client) std::this_thread::sleep_for(kInterruptPoll);
    std::erase_if(connections_, [](const Connection& connection) {
      return connection.served.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (!client || !IsOfOurUser(peer, port_)) continue;
    Connection& connection = connections_.emplace_back(Connection{std::move(client)});
    connection.served = std::async(std::launch::async, [this, &socket = connection.socket] {
      Greet(socket);
      shutdown(socket.get(), SHUT_RDWR);
    });
  }
}

void SocksProxy::Greet(const Fd& socket) const {
  if (ReceiveBytes(socket, 1) != "\5" || !Contains(ReceiveCounted(socket), "\0"sv)) return;
  SendAll(socket, kSocksNoAuthentication);
  if (ReceiveBytes(socket, kSocksConnectByName.size()) != kSocksConnectByName) return;
  std::string host = AsciiLower(ReceiveCounted(socket));
  const std::string port = ReceiveBytes(socket, 2);
  if (port.size() != 2) return;
  if (Contains(host, ":") && !host.starts_with('[')) host = fmt::format("[{}]", host);
  serve_({socket, std::move(host),
          static_cast<unsigned char>(port[0]) << 8 | static_cast<unsigned char>(port[1])});
}

}  // namespace toolsweep
