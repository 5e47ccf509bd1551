#include "coordinator/phases/verify/back_ends.h"

#include <gmock/gmock.h>

#include "support/json.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

Json AppOnPort(int port, const Json& more = Json::object()) {
  Json app = {{"baseUrl", "http://localhost:" + std::to_string(port)}};
  app.update(more);
  return app;
}

Json UsingApi(const char* origin) { return {{"backendOrigins", {origin}}}; }

TEST(BackEnds, AreSharedUnlessTheSettingsRuleItOut) {
  const Json shop = AppOnPort(1, UsingApi("http://localhost:8000"));
  EXPECT_TRUE(MayShareBackEnd(AppOnPort(1), AppOnPort(2)));
  EXPECT_TRUE(MayShareBackEnd(shop, AppOnPort(2)));
  EXPECT_TRUE(MayShareBackEnd(shop, AppOnPort(2, UsingApi("http://127.0.0.1:8000/"))));
  EXPECT_TRUE(MayShareBackEnd(shop, AppOnPort(2, UsingApi("http://localhost:1"))));
  EXPECT_FALSE(MayShareBackEnd(shop, AppOnPort(2, UsingApi("http://localhost:9000"))));
  EXPECT_FALSE(MayShareBackEnd(shop, {{"stack", "static-html"}}));
  EXPECT_FALSE(MayShareBackEnd(AppOnPort(1, {{"backend", "a"}}), AppOnPort(2, {{"backend", "b"}})));
}

TEST(BackEnds, AppsRunTogetherOnlyWithTheirOwnPortAndBackEnd) {
  const Json shop = AppOnPort(1, {{"backend", "shop"}});
  const Json admin = AppOnPort(2, {{"backend", "shop"}});
  const Json blog = AppOnPort(1, {{"backend", "blog"}});
  const Json wiki = AppOnPort(3, {{"backend", "wiki"}});
  EXPECT_THAT(IndependentGroups({&shop, &admin, &blog, &wiki}, 4),
              ElementsAre(ElementsAre(&shop, &wiki), ElementsAre(&admin, &blog)));
  EXPECT_THAT(IndependentGroups({&shop, &wiki}, 1), testing::SizeIs(2));
}

}  // namespace
}  // namespace toolsweep
