#include <gmock/gmock.h>

#include "tests/end_to_end/example_app.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

/// Escalating and deleting share a component that drops attributes and renders through a portal.
TEST(ExampleApps, NextPortalReachesDone) {
  const ExampleOutcome outcome = TakeExampleToDone("portal");
  EXPECT_THAT(outcome.verified,
              testing::UnorderedElementsAre("create_request", HasSubstr("escalate"),
                                            HasSubstr("list"), HasSubstr("search")));
  EXPECT_THAT(outcome.gated, testing::ElementsAre(HasSubstr("delete")));
}

}  // namespace
}  // namespace toolsweep
