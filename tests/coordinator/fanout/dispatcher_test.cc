#include "coordinator/fanout/dispatcher.h"

#include <gmock/gmock.h>

namespace toolsweep {
namespace {

/// Twenty idle workers on one machine, all of which are killed as the job starts.
std::vector<JobResult> ResultsAfterAllWorkersDie(const Job& job) {
  constexpr WorkerId kWorkers = 20;
  Dispatcher dispatcher(1, {});
  wire::Status idle;
  idle.set_stamp(1);
  for (WorkerId id = 1; id <= kWorkers; ++id) {
    dispatcher.Receive({.id = id, .abilities = {.local = true}}, idle, {});
  }
  dispatcher.Start({job}, 1, {});
  for (WorkerId id = 1; id <= kWorkers; ++id) dispatcher.Disconnect(id, {});
  return dispatcher.TakeResults();
}

TEST(Dispatcher, WorkersThatAllGoAtOnceDoNotUseUpTheAttemptsOfAJob) {
  EXPECT_EQ(ResultsAfterAllWorkersDie({}).size(), 0);
}

TEST(Dispatcher, AWriteThatWasSentMayHaveStartedThoughNoWorkerSaidSo) {
  EXPECT_EQ(ResultsAfterAllWorkersDie({.max_attempts = 1}).at(0).failure, "its worker died");
}

}  // namespace
}  // namespace toolsweep
