#include <gmock/gmock.h>

#include <future>

#include "coordinator/phases/verify/app_server.h"
#include "support/json.h"
#include "tests/testing/test_site.h"

namespace toolsweep {
namespace {

TEST(SlowApp, CountsAsRunningWhileItCompilesItsFirstPage) {
  std::promise<void> compiled;
  TestSite site;
  site.On("GET /", [done = compiled.get_future().share()](const SiteRequest&) {
    done.wait();
    return HtmlResponse("");
  });
  const TempDir root;
  EXPECT_NO_THROW(AppServer(root.path(), {{"baseUrl", site.origin()}}, root.path() / "log"));
  compiled.set_value();
}

}  // namespace
}  // namespace toolsweep
