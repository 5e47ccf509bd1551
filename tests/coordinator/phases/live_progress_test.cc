#include "coordinator/phases/live_progress.h"

#include <gmock/gmock.h>

#include "shards/state_dir.h"
#include "tests/coordinator/phases/unheard_progress.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

TEST(LiveProgress, WhatACommandLeavesBeforeItsFirstSaveDoesNotStopTheNext) {
  const TempRepo running;
  const StateDir held(running.root(), StateDir::Access::kWrite);
  UnheardProgress unheard;
  const TempRepo killed;
  {
    LiveProgress progress(unheard);
    progress.Publish(running.root());
    progress.Begin("map", 3);
    while (StringAt(ReadLiveProgress(running.root()), "activity") != "map")
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    fs::copy(running.root() / kStateFolder, killed.root() / kStateFolder,
             fs::copy_options::recursive);
  }
  EXPECT_TRUE(fs::is_empty(running.root() / kStateFolder));

  StateDir next(killed.root(), StateDir::Access::kWrite);
  EXPECT_FALSE(next.Load());
  EXPECT_TRUE(fs::is_empty(killed.root() / kStateFolder));
}

}  // namespace
}  // namespace toolsweep
