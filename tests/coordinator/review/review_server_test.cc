#include "coordinator/review/review_server.h"

#include <httplib.h>

#include "coordinator/review/decisions.h"
#include "support/url.h"
#include "tests/coordinator/review/sample_desk.h"
#include "tests/testing/errors.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class ServedGate : public SampleGate {
 protected:
  /// As for a tool that analysis does not know, whose recorded `source` is shown.
  static Json NoChain(Manifest&, const std::string&) {
    return {{"verdicts", Json::array({Json::object()})}};
  }

  httplib::Response Get(const std::string& path, const httplib::Headers& headers = {}) {
    return client_.Get(path, headers).value();
  }

  int Reject(const std::string& base, const httplib::Headers& headers) {
    const Json tools = Json::array({Json::array({"read", SealOf(Saved("read"))})});
    const Json decisions = Json::array({{{"action", "reject"}, {"tools", tools}}});
    return client_.Post(base + "api/decisions", headers, decisions.dump(), "application/json")
        ->status;
  }

  ReviewServer server_{{.root = repo_.root(), .explain = NoChain}};
  const Url url_ = *Url::Parse(server_.url());
  const std::string base_ = url_.path;
  httplib::Client client_{url_.Origin()};
};

TEST_F(ServedGate, EveryAddressNeedsTheTokenOfThisRun) {
  const ReviewServer other({.root = repo_.root()});
  for (const std::string page : {"", "main.js", "api/news", "api/tool?id=read", "report.html"}) {
    EXPECT_EQ(Get(base_ + page).status, 200) << page;
    EXPECT_EQ(Get("/" + page).status, 403) << page;
    EXPECT_EQ(Get(Url::Parse(other.url())->path + page).status, 403) << page;
  }
  EXPECT_EQ(Reject("/", {{"Origin", url_.Origin()}}), 403);
}

TEST_F(ServedGate, AnotherHostOrOriginIsRefusedEvenWithTheToken) {
  EXPECT_EQ(Get(base_, {{"Host", fmt::format("localhost:{}", url_.port)}}).status, 200);
  for (const char* host : {"other.test", "127.0.0.1.other.test:80", "localhost.other.test"})
    EXPECT_EQ(Get(base_, {{"Host", host}}).status, 403) << host;
  for (const char* origin : {"http://other.test", "http://127.0.0.1:1", "null"}) {
    EXPECT_EQ(Get(base_ + "api/news", {{"Origin", origin}}).status, 403) << origin;
    EXPECT_EQ(Reject(base_, {{"Origin", origin}}), 403) << origin;
  }
  EXPECT_EQ(Reject(base_, {}), 403);
  EXPECT_EQ(Saved("read")["status"], "discovered");
  EXPECT_EQ(Reject(base_, {{"Origin", url_.Origin()}}), 200);
  EXPECT_EQ(Saved("read")["status"], "rejected");
}

TEST_F(ServedGate, ItListensOnOneLoopbackAddressAndSharesItsPortWithNobody) {
  const std::string sockets = repo_.Shell("cat /proc/net/tcp");
  EXPECT_THAT(sockets, HasSubstr(fmt::format(" 0100007F:{:04X} 00000000:0000 0A", url_.port)));
  EXPECT_THAT(ErrorOf([&] { ReviewServer({.root = repo_.root(), .port = url_.port}); }),
              HasSubstr("another --port"));
}

TEST_F(ServedGate, ThePageMayRunOnlyItsOwnFiles) {
  const std::string policy = Get(base_).get_header_value("Content-Security-Policy");
  EXPECT_THAT(policy, HasSubstr("default-src 'none'; script-src 'self';"));
  EXPECT_THAT(policy, HasSubstr("frame-ancestors 'none'"));
  EXPECT_THAT(policy, Not(HasSubstr("unsafe")));
}

TEST_F(ServedGate, ARangePastTheEndGetsTheWholeAnswer) {
  EXPECT_EQ(Get(base_, {{"Range", "bytes=10-99999999"}}).body, Get(base_).body);
}

TEST_F(ServedGate, NoFileOutsideTheRunIsShownWhateverTheManifestNames) {
  const TempRepo elsewhere(FileMap{{"a.png", "\x89PNG private"}});
  const std::string outside = elsewhere.root() / "a.png";
  repo_.Write("src/a.tsx", "public\n");
  repo_.Write(".env", "private\n");
  repo_.Write(".gitignore", ".env\n");
  repo_.Write(".webmcpify/evidence/own.png", "\x89PNG own");
  repo_.Write(".webmcpify/evidence/page.html", "<p>private");
  fs::create_symlink(outside, repo_.root() / "src/link.tsx");
  fs::create_symlink(outside, repo_.root() / ".webmcpify/evidence/link.png");
  repo_.CommitAll();
  const auto screenshot_at = [&](const std::string& path) {
    ChangeOnDisk([&](Manifest& manifest) {
      Json& tool = *manifest.FindTool("read");
      tool["source"] = {"src/a.tsx:1", ".env:1", "src/link.tsx:1", outside + ":1", ".git/HEAD:1"};
      tool["failure"]["evidence"]["screenshot"] = path;
    });
    Get(base_ + "api/news");
    return Get(base_ + "api/screenshot?id=read").status;
  };
  EXPECT_EQ(screenshot_at(".webmcpify/evidence/own.png"), 200);
  for (const std::string path :
       {outside.c_str(), ".webmcpify/evidence/link.png", ".webmcpify/evidence/page.html"})
    EXPECT_EQ(screenshot_at(path), 404) << path;

  const Json chain = Json::parse(Get(base_ + "api/chain?id=read").body);
  Json excerpts = Json::array();
  for (const Json& step : chain["legs"][0]["steps"]) excerpts.push_back(step["lines"]);
  EXPECT_EQ(excerpts.dump(), R"([["public"],[],[],[],[]])");
  for (const char* path : {"src/a.tsx", "../runtime/dom.js", "%2e%2e/report.css", "main.ts"})
    EXPECT_EQ(Get(base_ + path).status, 404) << path;
}

}  // namespace
}  // namespace toolsweep
