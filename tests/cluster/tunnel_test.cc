#include <arpa/inet.h>
#include <httplib.h>
#include <sys/fsuid.h>

#include <csignal>
#include <future>

#include "proto/relay.h"
#include "tests/cluster/stunt_cluster.h"

namespace toolsweep {
namespace {

using std::string_literals::operator""s;
using testing::EndsWith;

/// Answers a POST with its body.
class EchoSite {
 public:
  EchoSite() {
    server_.Post("/", [this](const httplib::Request& request, httplib::Response& response) {
      ++requests;
      response.body = request.body;
    });
    port = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    AwaitCondition([&] { return server_.is_running(); });
  }
  ~EchoSite() { server_.stop(); }

  std::string url() const { return fmt::format("http://127.0.0.1:{}/app", port); }

  int port = 0;
  std::atomic<int> requests = 0;

 private:
  httplib::Server server_;
  std::jthread thread_;
};

std::string ReceiveUpTo(const Fd& socket, std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(std::max<ssize_t>(0, recv(socket.get(), bytes.data(), count, MSG_WAITALL)));
  return bytes;
}

class TunnelTest : public StuntCluster {
 protected:
  TunnelTest() {
    Listen();
    StartRemote("far");
    Job job = StuntJob({{"proxy", true}}, JobKind::kVerify);
    job.origins = {app_.url()};
    const std::string proxy = Json::parse(pool_->RunOne(job).bytes)["proxy"];
    proxy_port_ = std::stoi(proxy.substr(proxy.rfind(':') + 1));
  }

  /// As Chromium does it. Closed if it is refused.
  Fd Open(int port, Fd browser = Fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))) const {
    const sockaddr_in proxy{AF_INET, htons(proxy_port_), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(browser.get(), reinterpret_cast<const sockaddr*>(&proxy), sizeof proxy), 0);
    SendAll(browser, "\5\1\0\5\1\0\3\011127.0.0.1"s + static_cast<char>(port >> 8) +
                         static_cast<char>(port & 255));
    return ReceiveUpTo(browser, 12).size() == 12 ? std::move(browser) : Fd();
  }

  static std::string Post(const Fd& browser, const std::string& body) {
    SendAll(browser, fmt::format("POST / HTTP/1.1\r\nConnection: close\r\nContent-Type: text/plain"
                                 "\r\nContent-Length: {}\r\n\r\n{}",
                                 body.size(), body));
    return ReceiveUpTo(browser, body.size() + 1000);
  }

  EchoSite app_;
  int proxy_port_ = 0;
};

TEST_F(TunnelTest, CarriesManyLargeRequestsAtOnce) {
  std::vector<std::future<void>> requests;
  for (char letter = 'a'; letter < 'g'; ++letter) {
    requests.push_back(std::async(std::launch::async, [this, letter] {
      const std::string body(1'000'000, letter);
      EXPECT_TRUE(Post(Open(app_.port), body).ends_with(body));
    }));
  }
}

TEST_F(TunnelTest, LeadsOnlyToTheOriginsOfTheLatestJob) {
  const EchoSite neighbour;
  EXPECT_FALSE(Open(neighbour.port));
  EXPECT_THAT(Post(Open(app_.port), "first"), EndsWith("first"));

  const Fd kept_alive = Open(app_.port);
  ASSERT_TRUE(kept_alive);
  Do({});
  EXPECT_FALSE(Open(app_.port));
  EXPECT_EQ(Post(kept_alive, "late"), "");
  EXPECT_EQ(app_.requests, 1);
}

TEST_F(TunnelTest, ClosesWhenTheLeaseIsTakenAway) {
  Job write = HeldJob();
  write.origins = {app_.url()};
  write.max_attempts = 1;
  write.time_limit = std::chrono::seconds(1);
  const Fd kept_alive = Open(app_.port);
  ASSERT_TRUE(kept_alive);
  ASSERT_NE(pool_->RunOne(write).failure, "");
  EXPECT_EQ(Post(kept_alive, "late"), "");
  EXPECT_FALSE(Open(app_.port));
  EXPECT_EQ(app_.requests, 0);
}

TEST_F(TunnelTest, IsClosedToOtherUsersOfTheWorkersMachine) {
  constexpr uid_t kNobody = 65534;
  const uid_t ours = setfsuid(kNobody);
  Fd of_another(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (static_cast<uid_t>(setfsuid(ours)) == ours) GTEST_SKIP() << "only root can be another user";
  EXPECT_FALSE(Open(app_.port, std::move(of_another)));
  EXPECT_TRUE(Open(app_.port));
}

}  // namespace
}  // namespace toolsweep
