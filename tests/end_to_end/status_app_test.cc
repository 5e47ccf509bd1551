#include <gmock/gmock.h>

#include "tests/end_to_end/example_app.h"

namespace toolsweep {
namespace {

TEST(ExampleApps, SvelteKitStatusPageReachesDone) {
  const ExampleOutcome outcome = TakeExampleToDone("status");
  EXPECT_THAT(outcome.verified,
              testing::IsSupersetOf({"search_incidents", "report_incident", "confirm_incident"}));
  // Only the code of its form action says that this one deletes.
  EXPECT_THAT(outcome.gated, testing::ElementsAre("dismiss_incident"));
}

}  // namespace
}  // namespace toolsweep
