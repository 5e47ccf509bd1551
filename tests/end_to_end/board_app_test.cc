#include <gmock/gmock.h>

#include "tests/end_to_end/example_app.h"

namespace toolsweep {
namespace {

TEST(ExampleApps, VueBoardReachesDone) {
  const ExampleOutcome outcome = TakeExampleToDone("board");
  EXPECT_THAT(outcome.verified, testing::IsSupersetOf({"search_cards", "add_card", "start_card"}));
  EXPECT_THAT(outcome.gated, testing::ElementsAre("delete_card"));
}

}  // namespace
}  // namespace toolsweep
