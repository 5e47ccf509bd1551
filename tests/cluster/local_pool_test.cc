#include <csignal>
#include <future>

#include "support/interrupt.h"
#include "tests/cluster/stunt_cluster.h"
#include "tests/testing/errors.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using LocalPool = StuntCluster;

TEST_F(LocalPool, StartsOnlyAsManyWorkersAsThereAreJobs) {
  StartLocal(8).Run({}, {});
  EXPECT_THAT(pool_->WorkerPids(), testing::IsEmpty());
  Do({});
  Do({});
  EXPECT_EQ(pool_->WorkerPids().size(), 1);
}

TEST_F(LocalPool, KilledWorkersCostNoJob) {
  std::vector<Job> jobs(300);
  for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i] = StuntJob({{"echo", i}});
  std::set<std::size_t> done;
  StartLocal(2).Run(jobs, [&](JobResult& result) {
    ASSERT_EQ(result.failure, "");
    EXPECT_EQ(Json::parse(result.bytes)["echo"], result.index);
    EXPECT_TRUE(done.insert(result.index).second);
    if (done.size() > 1) return;
    for (pid_t worker : pool_->WorkerPids()) kill(worker, SIGKILL);
  });
  EXPECT_EQ(done.size(), jobs.size());
}

TEST_F(LocalPool, AFrozenWorkerIsReplaced) {
  StartLocal(1, {.lease = std::chrono::seconds(2)});
  auto result = std::async([&] { return pool_->RunOne(HeldJob()); });
  const pid_t frozen = AwaitStarter("local-1");
  kill(frozen, SIGSTOP);
  Release();
  EXPECT_EQ(result.get().failure, "");
  EXPECT_NE(kill(frozen, 0), 0);
}

TEST_F(LocalPool, AJobThatNeverEndsLosesItsWorker) {
  Job job = StuntJob({{"hangOn", "local-1"}});
  job.time_limit = std::chrono::seconds(1);
  const JobResult result = StartLocal(1, {.lease = std::chrono::seconds(3)}).RunOne(job);
  EXPECT_THAT(result.bytes, HasSubstr("local-2"));
}

TEST_F(LocalPool, AFailingJobReportsItsCauseAndTheWorkerGoesOn) {
  EXPECT_THAT(StartLocal(1).RunOne({.spec = "{"}).failure, HasSubstr("the job:1"));
  EXPECT_EQ(Do({})["worker"], "local-1");
}

TEST_F(LocalPool, AFileThatKillsThreeWorkersIsSetAsideAndItsJobGoesOn) {
  repo_.Write("a.ts", "first");
  repo_.Write("b.ts", "poison");
  repo_.Write("c.ts", "last");
  const JobResult result = StartLocal(1).RunOne(StuntJob({{"read", {"a.ts", "b.ts", "c.ts"}}}));
  EXPECT_THAT(result.withheld, ElementsAre("b.ts"));
  const Json shard = Json::parse(result.bytes);
  EXPECT_EQ(shard["worker"], "local-4");
  EXPECT_THAT(shard["read"]["b.ts"].get<std::string>(), HasSubstr("workers died on it"));
  EXPECT_EQ(shard["read"]["c.ts"], "last");
}

TEST_F(LocalPool, AWriteWhoseWorkerDiesIsNotStartedAgain) {
  StartLocal(2).Warm();
  Job write = HeldJob();
  write.max_attempts = 1;
  auto result = std::async([&] { return pool_->RunOne(write); });
  AwaitCondition([&] { return !Starters().empty(); });
  kill(AwaitStarter(Starters().front()), SIGKILL);
  EXPECT_EQ(result.get().failure, "its worker died");
  EXPECT_EQ(Starters().size(), 1);
}

TEST_F(LocalPool, ASpareJobIsStoppedWhenTheOthersAreDoneAndItsWorkerForgetsNothing) {
  Job spare = HeldJob();
  spare.kind = JobKind::kParseAhead;
  Job waiting_for_it = StuntJob({{"ask", true}});
  waiting_for_it.on_ask = [&](const Json&) {
    AwaitCondition([&] { return !Starters().empty(); });
    return Json();
  };
  std::vector<std::size_t> done;
  StartLocal(2).Run({spare, waiting_for_it},
                    [&](JobResult& result) { done.push_back(result.index); });
  EXPECT_THAT(done, ElementsAre(1));
  std::set<std::string> answers;
  const Job asking = StuntJob({{"hasWaited", true}});
  AwaitCondition([&] {
    pool_->Run({asking, asking}, [&](JobResult& result) { answers.insert(result.bytes); });
    return answers.contains("true");
  });
  EXPECT_EQ(pool_->Workers().size(), 2);
}

TEST_F(LocalPool, ASpareJobThatKillsItsWorkerFailsNothing) {
  repo_.Write("a.ts", "poison");
  Job spare = StuntJob({{"read", {"a.ts"}}}, JobKind::kParseAhead);
  spare.max_attempts = 1;
  StartLocal(2);
  auto results = std::async([&] {
    std::vector<std::string> failures;
    pool_->Run({spare, HeldJob()}, [&](JobResult& result) { failures.push_back(result.failure); });
    return failures;
  });
  AwaitCondition([&] { return std::ranges::any_of(pool_->Workers(), &WorkerView::lost); });
  Release();
  EXPECT_THAT(results.get(), ElementsAre(""));
}

TEST_F(LocalPool, AQuestionIsAnsweredOnTheCallersThread) {
  Job job = StuntJob({{"ask", {{"number", 20}}}});
  job.on_ask = [caller = std::this_thread::get_id()](const Json& question) {
    EXPECT_TRUE(std::this_thread::get_id() == caller);
    return Json(question["number"].get<int>() + 1);
  };
  EXPECT_EQ(Json::parse(StartLocal(1).RunOne(job).bytes)["answer"], 21);
  job.on_ask = [](const Json&) -> Json { throw Error("the reset failed"); };
  EXPECT_EQ(pool_->RunOne(job).failure, "the reset failed");
}

TEST_F(LocalPool, ANewWorkspaceIsReadAfresh) {
  StartLocal(1);
  EXPECT_THAT(Do({{"read", {"new.ts"}}}).dump(), HasSubstr("not a file of this repository"));
  repo_.Write("new.ts", "there");
  pool_->SetWorkspace(repo_.root(), {"new.ts"});
  EXPECT_EQ(Do({{"read", {"new.ts"}}})["read"]["new.ts"], "there");
}

TEST_F(LocalPool, NoWorkerOutlivesThePool) {
  for (const JobKind kind : {JobKind::kSurvey, JobKind::kVerify}) {
    StartLocal(3).Warm();
    Do(Json::object(), kind);
    const std::vector<pid_t> workers = pool_->WorkerPids();
    ASSERT_EQ(workers.size(), 3);
    pool_.reset();
    for (pid_t worker : workers) EXPECT_NE(kill(worker, 0), 0);
  }
}

TEST_F(LocalPool, WorkersThatCannotStartAreAnErrorAndNotAHang) {
  WorkerPool pool("false", 2);
  EXPECT_THAT(ErrorOf([&] { pool.RunOne({}); }), HasSubstr("before they connect"));
}

// In a process of its own, since a signal once caught stays caught.
TEST(LocalPoolDeathTest, SigtermLetsTheRunningJobFinishAndStartsNoOther) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  struct Drained : StuntCluster {
    void TestBody() override {
      CatchInterrupts();
      Job first = StuntJob({{"ask", true}});
      first.on_ask = [](const Json&) { return Json(raise(SIGTERM)); };
      try {
        StartLocal(1).Run({first, HeldJob()}, [](JobResult& result) {
          std::cerr << "result " << result.index << result.failure << ", ";
        });
      } catch (const Interrupted& interrupt) {
        std::cerr << "signal " << interrupt.signal << ", started " << Starters().size();
      }
    }
  };
  EXPECT_EXIT((Drained().TestBody(), _exit(0)), testing::ExitedWithCode(0),
              "^result 0, signal 15, started 0$");
}

}  // namespace
}  // namespace toolsweep
