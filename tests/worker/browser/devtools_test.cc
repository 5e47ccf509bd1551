#include "worker/browser/devtools.h"

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace toolsweep {
namespace {

/// The test plays the browser, at the other end of a real socket.
class Connection : public testing::Test {
 protected:
  Connection() {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    devtools_.emplace(Fd(ends[0]));
    peer_ = Fd(ends[1]);
  }

  void Say(const std::string& bytes) {
    ASSERT_EQ(write(peer_.get(), bytes.data(), bytes.size()), std::ssize(bytes));
  }
  void SayMessage(const std::string& text) { Say(text + '\0'); }

  std::optional<DevTools> devtools_;
  Fd peer_;
};

TEST_F(Connection, EventsBeforeTheAnswerReachOnlyTheirOwnSession) {
  std::vector<std::string> events;
  devtools_->Listen("tab", [&](const std::string& event, const Json&) { events.push_back(event); });
  SayMessage(R"({"method":"Mine","sessionId":"tab"})");
  SayMessage(R"({"method":"Theirs","sessionId":"other"})");
  SayMessage(R"({"id":7,"result":{"late":true}})");
  SayMessage(R"({"id":1,"result":{"n":1}})");
  EXPECT_EQ(devtools_->Call("", "Ask"), Json({{"n", 1}}));
  EXPECT_THAT(events, testing::ElementsAre("Mine"));
}

TEST_F(Connection, AMessageMayArriveInPiecesAndHoldHalfACharacter) {
  Say(R"({"id":1,"result":{"text":)");
  EXPECT_FALSE(devtools_->WaitUntil([] { return false; }, Millis{5}));
  SayMessage(R"("a\ud83d"}})");
  EXPECT_EQ(devtools_->Call("", "Ask")["text"], "a\uFFFD");
}

TEST_F(Connection, RefusalIsToldFromSilenceAndDeath) {
  SayMessage(R"({"id":1,"error":{"message":"no"}})");
  EXPECT_THROW(devtools_->Call("", "Ask"), PageError);
  EXPECT_THROW(devtools_->Call("", "Ask", Json::object(), Millis{5}), BrowserLost);
  peer_.Close();
  EXPECT_THROW(devtools_->Call("", "Ask"), BrowserLost);
}

}  // namespace
}  // namespace toolsweep
