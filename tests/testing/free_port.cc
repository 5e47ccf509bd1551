#include "tests/testing/free_port.h"

#include <httplib.h>

#include <thread>

namespace toolsweep {

int FreeLoopbackPort() {
  httplib::Server server;
  const int port = server.bind_to_any_port("127.0.0.1");
  // The socket closes only when listening stops.
  const std::jthread listener([&] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();
  server.stop();
  return port;
}

}  // namespace toolsweep
