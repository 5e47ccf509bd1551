#include "support/interrupt.h"
#include "support/working_on.h"
#include "tests/worker/survey/surveyed_app.h"

namespace toolsweep {
namespace {

class ParsingAhead : public testing::Test {
 protected:
  ParsingAhead() {
    WorkingOn::Watch([this](std::string_view path) {
      if (!path.empty()) parsed_.emplace_back(path);
    });
  }
  ~ParsingAhead() override {
    WorkingOn::Watch({});
    SetWorkCancelled(false);
  }

  void TakeShare(int share, int shares) {
    Project project(index_);
    ParseAhead(project, {{"app", {{"root", "web"}}}, {"share", share}, {"shares", shares}});
  }

  const TempRepo repo_{{{"web/package.json", Needs("react")},
                        {"web/a.tsx", kPage},
                        {"web/a.test.tsx", kPage},
                        {"web/b.tsx", kPage},
                        {"web/c.tsx", kPage},
                        {"web/plain.ts", "export const one = 1;"},
                        {"other/d.tsx", kPage}}};
  const FileIndex index_ = repo_.Index();
  std::vector<std::string> parsed_;
};

TEST_F(ParsingAhead, TheSharesTakeEachFileThatMayBindAnActionOnce) {
  for (int share = 0; share < 3; ++share) TakeShare(share, 3);
  EXPECT_THAT(parsed_, UnorderedElementsAre("web/a.tsx", "web/b.tsx", "web/c.tsx"));
}

TEST_F(ParsingAhead, StopsWhenTheWorkIsCancelled) {
  SetWorkCancelled(true);
  EXPECT_THROW(TakeShare(0, 1), Interrupted);
  EXPECT_THAT(parsed_, IsEmpty());
}

}  // namespace
}  // namespace toolsweep
