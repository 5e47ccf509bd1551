#include <gmock/gmock.h>

#include "tests/end_to_end/example_app.h"

namespace toolsweep {
namespace {

TEST(Example, TheDjangoAppGoesToDone) {
  const ExampleOutcome outcome = TakeExampleToDone("office", [](Json& app) {
    // Django comes from the system's packages, which another Python on PATH does not see.
    app["resetCommand"] = "/usr/bin/python3 manage.py reset";
    app["startCommand"] =
        StringAt(app, "resetCommand") + " && /usr/bin/python3 manage.py runserver 127.0.0.1:$PORT";
  });
  EXPECT_THAT(outcome.verified, testing::UnorderedElementsAre("search_orders", "create_order",
                                                              "mark_delivered", "list_orders"));
  EXPECT_THAT(outcome.gated, testing::ElementsAre("delete_order"));
}

}  // namespace
}  // namespace toolsweep
