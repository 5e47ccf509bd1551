#include "support/url.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace toolsweep
