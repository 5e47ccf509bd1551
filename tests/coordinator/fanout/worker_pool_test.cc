#include "coordinator/fanout/worker_pool.h"

#include <gmock/gmock.h>

#include <csignal>

#include "support/json.h"
#include "tests/testing/errors.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

Job EmptyArea(int number) {
  const Json spec = {
      {"area", std::to_string(number)}, {"app", Json::object()}, {"files", Json::array()}};
  return {.spec = CompactJson(spec)};
}

class WorkerPoolTest : public testing::Test {
 protected:
  void Start(int size) {
    pool_.emplace(ToolsweepProgram(), size, repo_.root() / "attempts");
    pool_->SetWorkspace(repo_.root(), {});
  }

  TempRepo repo_;
  std::optional<WorkerPool> pool_;
};

TEST_F(WorkerPoolTest, KilledWorkersCostNoJob) {
  Start(2);
  std::vector<Job> jobs(300);
  for (int i = 0; i < std::ssize(jobs); ++i) jobs[i] = EmptyArea(i);
  std::set<std::size_t> done;
  pool_->Run(jobs, [&](JobResult& result) {
    ASSERT_EQ(result.failure, "");
    EXPECT_EQ(Json::parse(result.bytes)["area"], std::to_string(result.index));
    EXPECT_TRUE(done.insert(result.index).second);
    if (done.size() > 1) return;
    for (pid_t worker : pool_->WorkerPids()) kill(worker, SIGKILL);
  });
  EXPECT_EQ(done.size(), jobs.size());
}

TEST_F(WorkerPoolTest, AFrozenWorkerLosesItsJobToANewOne) {
  Start(1);
  ASSERT_EQ(pool_->RunOne(EmptyArea(0)).failure, "");
  const pid_t frozen = pool_->WorkerPids().front();
  kill(frozen, SIGSTOP);
  Job job = EmptyArea(1);
  job.time_limit = std::chrono::seconds(2);
  EXPECT_EQ(pool_->RunOne(job).failure, "");
  EXPECT_NE(kill(frozen, 0), 0);
}

TEST_F(WorkerPoolTest, AFailingJobReportsItsCauseAndTheWorkerGoesOn) {
  Start(1);
  const std::vector<pid_t> workers = pool_->WorkerPids();
  EXPECT_THAT(pool_->RunOne({.spec = "{"}).failure, HasSubstr("parse error"));
  EXPECT_EQ(pool_->RunOne(EmptyArea(0)).failure, "");
  EXPECT_EQ(pool_->WorkerPids(), workers);
}

TEST_F(WorkerPoolTest, NoWorkerOutlivesThePool) {
  Start(3);
  const std::vector<pid_t> workers = pool_->WorkerPids();
  ASSERT_EQ(workers.size(), 3);
  pool_.reset();
  for (pid_t worker : workers) EXPECT_NE(kill(worker, 0), 0);
}

TEST_F(WorkerPoolTest, WorkersThatCannotStartAreAnErrorAndNotAHang) {
  WorkerPool pool("false", 2, repo_.root());
  EXPECT_THAT(ErrorOf([&] { pool.RunOne(EmptyArea(0)); }), HasSubstr("before they connect"));
}

}  // namespace
}  // namespace toolsweep
