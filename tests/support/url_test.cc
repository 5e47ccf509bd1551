#include "support/url.h"

#include <gtest/gtest.h>

#include "worker/browser/network_log.h"

namespace toolsweep {
namespace {

TEST(Url, OriginIsSpelledAsBrowsersDo) {
  EXPECT_EQ(Url::Parse("HTTP://LocalHost:80/a")->Origin(), "http://localhost");
  EXPECT_EQ(Url::Parse("https://user:pw@app.test:8443")->Origin(), "https://app.test:8443");
  EXPECT_EQ(Url::Parse("http://[::1]:3000?x")->Origin(), "http://[::1]:3000");
}

TEST(Url, RefusesWhatWouldWidenAListOfOrigins) {
  for (const char* text : {"http://*", "http://*.test", "http://a.test,b.test", "http://.test",
                           "localhost:3000", "file:///etc", ""}) {
    EXPECT_FALSE(Url::Parse(text)) << text;
  }
}

TEST(Url, PlaceKeepsAHashRouteButNoQueryOrAnchor) {
  EXPECT_EQ(PlaceOf("http://a.test/#/notes/1?token=x"), "/#/notes/1");
  EXPECT_EQ(PlaceOf("http://a.test/notes?password=x#top"), "/notes");
  EXPECT_EQ(PlaceOf("http://a.test"), "/");
}

TEST(Request, AGraphQlQueryIsAReadButAMutationIsAWrite) {
  const auto is_write = [](const char* body) {
    return Request{.method = "POST", .body = body}.IsWrite();
  };
  EXPECT_FALSE(is_write(R"({"query":"query Notes { notes { id } }"})"));
  EXPECT_FALSE(is_write(R"([{"query":"{ me }"}])"));
  EXPECT_TRUE(is_write(R"([{"query":"{ me }"},{"query":"mutation { add }"}])"));
  EXPECT_TRUE(is_write(R"({"query":"query about printers"})"));
  EXPECT_TRUE(is_write("[]"));
  EXPECT_TRUE(is_write(""));
}

}  // namespace
}  // namespace toolsweep
