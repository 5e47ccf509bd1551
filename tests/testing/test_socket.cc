#include "tests/testing/test_socket.h"

#include <netinet/in.h>
#include <openssl/sha.h>
#include <poll.h>
#include <re2/re2.h>
#include <sys/socket.h>

#include <array>
#include <list>
#include <utility>
#include <vector>

#include "support/base64.h"

namespace toolsweep {
namespace {

constexpr int kSocketPollMs = 50;
constexpr char kWholeTextFrame = '\x81';
constexpr std::size_t kFrameHeaderBytes = 6;

std::string HandshakeFor(const std::string& request) {
  std::string key;
  RE2::PartialMatch(request, R"(Sec-WebSocket-Key: (\S+))", &key);
  key += "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(key.data()), key.size(), digest.data());
  return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
         "Sec-WebSocket-Accept: " +
         EncodeBase64(std::string(digest.begin(), digest.end())) + "\r\n\r\n";
}

}  // namespace

TestSocket::TestSocket(Handler handler)
    : handler_(std::move(handler)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), SOMAXCONN) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    ThrowSystemError("listen on", "a socket");
  }
  origin_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  thread_ = std::thread([this] { Serve(); });
}

TestSocket::~TestSocket() {
  stopping_ = true;
  thread_.join();
}

void TestSocket::Serve() {
  std::list<std::pair<Fd, std::string>> peers;
  while (!stopping_) {
    std::vector<pollfd> waits = {{listener_.get(), POLLIN, 0}};
    for (const auto& peer : peers) waits.push_back({peer.first.get(), POLLIN, 0});
    poll(waits.data(), waits.size(), kSocketPollMs);
    if (waits[0].revents != 0)
      peers.emplace_back(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC), "");

    peers.remove_if([this](std::pair<Fd, std::string>& peer) {
      std::array<char, 4096> buffer;
      const ssize_t count = recv(peer.first.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
      if (count <= 0) return count == 0 || errno != EAGAIN;
      const std::string reply = Respond(peer.second.append(buffer.data(), count));
      return send(peer.first.get(), reply.data(), reply.size(), MSG_NOSIGNAL) < 0;
    });
  }
}

std::string TestSocket::Respond(std::string& inbox) const {
  if (inbox.starts_with("GET"))
    return inbox.ends_with("\r\n\r\n") ? HandshakeFor(std::exchange(inbox, "")) : "";
  std::string replies;
  while (inbox.size() >= kFrameHeaderBytes) {
    const std::size_t length = inbox[1] & 0x7f;
    if (inbox.size() < kFrameHeaderBytes + length) break;
    std::string message = inbox.substr(kFrameHeaderBytes, length);
    for (std::size_t at = 0; at < length; ++at)
      message[at] = static_cast<char>(message[at] ^ inbox[2 + at % 4]);
    if (inbox[0] == kWholeTextFrame) {
      const std::string reply = handler_(message);
      replies.append({kWholeTextFrame, static_cast<char>(reply.size())}).append(reply);
    }
    inbox.erase(0, kFrameHeaderBytes + length);
  }
  return replies;
}

}  // namespace toolsweep
