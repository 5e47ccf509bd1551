#include "coordinator/phases/heal/work_copy.h"

#include <gmock/gmock.h>

#include "tests/coordinator/phases/unheard_progress.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

TEST(WorkCopies, ALinkDoesNotBringAnIgnoredFileAlong) {
  const TempRepo repo(
      {{".gitignore", ".env\n"}, {".env", "KEY=local\n"}, {"web/app.js", "go()\n"}});
  fs::create_symlink("../.env", repo.root() / "web/settings");
  repo.CommitAll();
  UnheardProgress progress;
  toolsweep::Run run({.root = repo.root()}, progress);

  const WorkCopy copy(run);
  EXPECT_TRUE(fs::exists(copy.root() / "web/app.js"));
  EXPECT_FALSE(fs::exists(copy.root() / ".env"));
  EXPECT_FALSE(fs::exists(fs::symlink_status(copy.root() / "web/settings")));
  EXPECT_TRUE(copy.Changes().empty());
}

}  // namespace
}  // namespace toolsweep
