#include <gmock/gmock.h>

#include "tests/end_to_end/example_app.h"

namespace toolsweep {
namespace {

TEST(ExampleApps, AngularConsoleReachesDone) {
  const ExampleOutcome outcome = TakeExampleToDone("console");
  EXPECT_THAT(outcome.verified,
              testing::IsSupersetOf({"search_replies", "create_reply", "pin_reply"}));
  EXPECT_THAT(outcome.gated, testing::ElementsAre("delete_reply"));
}

}  // namespace
}  // namespace toolsweep
