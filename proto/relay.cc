#include "proto/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <thread>
#include <vector>

#include "proto/toolsweep.pb.h"

namespace toolsweep {
namespace {

constexpr std::size_t kPacketBytes = std::size_t{128} << 10;
constexpr int kPermissionPollMillis = 200;

void CarryToSocket(const TunnelEnd& tunnel, const Fd& socket) {
  wire::Packet packet;
  while (tunnel.read(&packet) && !packet.end()) {
    // Reading goes on regardless, or the other end could never get to its last packet.
    if (tunnel.may_go_on()) SendAll(socket, packet.data());
  }
  if (!packet.end()) tunnel.on_break();
  shutdown(socket.get(), SHUT_RDWR);
}

void CarryToTunnel(const Fd& socket, const TunnelEnd& tunnel) {
  wire::Packet packet;
  std::vector<char> buffer(kPacketBytes);
  while (tunnel.may_go_on()) {
    pollfd readable{socket.get(), POLLIN, 0};
    if (poll(&readable, 1, kPermissionPollMillis) <= 0) continue;
    const ssize_t count = recv(socket.get(), buffer.data(), buffer.size(), 0);
    if (count <= 0) break;
    packet.set_data(buffer.data(), count);
    // The other direction fails too, and closes the socket once it has reported the break.
    if (!tunnel.write(packet)) return;
  }
  shutdown(socket.get(), SHUT_RDWR);
  packet.Clear();
  packet.set_end(true);
  tunnel.write(packet);
}

}  // namespace

bool SendAll(const Fd& socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

void Relay(const Fd& socket, const TunnelEnd& tunnel) {
  const int on = 1;
  setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const std::jthread inbound([&] { CarryToSocket(tunnel, socket); });
  CarryToTunnel(socket, tunnel);
}

}  // namespace toolsweep
