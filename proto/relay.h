#pragma once

#include <functional>
#include <string_view>

#include "support/files.h"

namespace toolsweep {
namespace wire {
class Packet;
}

/// One end of a Tunnel call.
struct TunnelEnd {
  std::function<bool(wire::Packet*)> read;
  std::function<bool(const wire::Packet&)> write;
  /// Asked often. Once it says no, nothing more reaches the socket.
  std::function<bool()> may_go_on = [] { return true; };
  /// The call has ended without the other end's last packet. The socket is still open.
  std::function<void()> on_break = [] {};
};

/// Carries bytes both ways between a socket and a tunnel, until either is closed.
void Relay(const Fd& socket, const TunnelEnd& tunnel);

/// False if the socket is closed.
bool SendAll(const Fd& socket, std::string_view bytes);

}  // namespace toolsweep
