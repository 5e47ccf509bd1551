#include <csignal>
#include <future>

#include "tests/cluster/stunt_cluster.h"
#include "tests/testing/errors.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using RemotePool = StuntCluster;

constexpr std::chrono::minutes kAges{3};

TEST_F(RemotePool, AWorkerReadsUncommittedEditsAndSendsAShardOfAnySize) {
  repo_.Write("src/a.ts", "committed");
  repo_.CommitAll();
  repo_.Write("src/a.ts", "edited");
  Listen();
  StartRemote("far");
  const Json shard = Do({{"read", {"src/a.ts"}}, {"pad", 9'000'000}});
  EXPECT_EQ(shard["read"]["src/a.ts"], "edited");
  EXPECT_EQ(shard["pad"].get<std::string>().size(), 9'000'000);
  EXPECT_THAT(notes_, HasSubstr("worker far joined"));
}

TEST_F(RemotePool, ErrorsAndLogsShowAtTheCoordinator) {
  Listen();
  StartRemote("far");
  EXPECT_THAT(pool_->RunOne({.spec = "{"}).failure,
              AllOf(HasSubstr("the job:1"), HasSubstr("on worker far")));
  EXPECT_THAT(pool_->RunOne(StuntJob({{"read", {"a.ts"}}}, JobKind::kVerify)).failure,
              HasSubstr("had to stop"));
  EXPECT_THAT(notes_, HasSubstr("worker far: gave up a job: this job has no files"));
}

TEST_F(RemotePool, AShardThatClaimsTooMuchIsRefused) {
  Listen();
  StartRemote("far");
  const JobResult result = pool_->RunOne(
      StuntJob({{"shard", R"({"results": [{"value": {"files": [{"path": "../other/a.ts"}]}}]})"}}));
  EXPECT_THAT(result.failure, HasSubstr("../other/a.ts is not a file of this run"));
  EXPECT_EQ(result.bytes, "");
}

TEST_F(RemotePool, BrowserJobsWaitForAWorkerWithABrowser) {
  Listen();
  StartRemote("plain", {"--no-browser", "no Chromium"});
  EXPECT_EQ(Do({})["worker"], "plain");
  auto shard = std::async([&] { return Do(Json::object(), JobKind::kVerify); });
  StartRemote("browsing");
  EXPECT_EQ(shard.get()["worker"], "browsing");
}

TEST_F(RemotePool, ARunWithoutASuitableWorkerSaysSo) {
  Listen({.wait_for_workers = std::chrono::seconds(1)});
  EXPECT_THAT(ErrorOf([&] { Do({}); }),
              AllOf(HasSubstr("still no worker."), HasSubstr("--connect " + pool_->address())));
  StartRemote("plain", {"--no-browser", "no Chromium"});
  AwaitWorkers(1);
  EXPECT_THAT(ErrorOf([&] { Do({}, JobKind::kVerify); }),
              HasSubstr("no worker with a browser (1 connected; plain says: no Chromium)"));
}

TEST_F(RemotePool, TheJobOfAKilledWorkerGoesToAnotherWithoutWaitingForItsLease) {
  Listen({.lease = std::chrono::minutes(5)});
  StartRemote("first");
  auto result = std::async([&] { return pool_->RunOne(HeldJob()); });
  kill(AwaitStarter("first"), SIGKILL);
  StartRemote("second");
  Release();
  EXPECT_EQ(result.get().remote_worker, "second");
}

TEST_F(RemotePool, AFrozenWorkerLosesItsJobAndWorksAgainWhenItWakes) {
  Listen({.lease = std::chrono::seconds(6)});
  StartRemote("first");
  auto result = std::async([&] { return pool_->RunOne(HeldJob()); });
  const pid_t frozen = AwaitStarter("first");
  kill(frozen, SIGSTOP);
  Child& second = StartRemote("second");
  AwaitStarter("second");
  Release();
  EXPECT_EQ(result.get().remote_worker, "second");

  second.Terminate();
  EXPECT_EQ(second.Wait(kAges), 0);
  kill(frozen, SIGCONT);
  EXPECT_EQ(Do({{"echo", "next"}}), Json({{"worker", "first"}, {"echo", "next"}}));
}

TEST_F(RemotePool, AWorkerWhoseJobWillNotStopStartsAfresh) {
  Listen({.lease = std::chrono::seconds(3)});
  StartRemote("far");
  Job job = StuntJob({{"hangOn", "far"}});
  job.time_limit = std::chrono::seconds(1);
  job.max_attempts = 1;
  EXPECT_THAT(pool_->RunOne(job).failure, HasSubstr("not finished after 1 s"));
  EXPECT_EQ(Do({})["worker"], "far");
}

TEST_F(RemotePool, SigtermLetsAWorkerFinishItsJobAndTakeNoOther) {
  Listen({.wait_for_workers = kAges});
  Child& leaving = StartRemote("leaving");
  Job write = HeldJob();
  write.max_attempts = 1;
  auto result = std::async([&] { return pool_->RunOne(write); });
  kill(AwaitStarter("leaving"), SIGTERM);
  EXPECT_FALSE(leaving.Wait(std::chrono::milliseconds(300)));
  Release();
  EXPECT_EQ(result.get().failure, "");
  EXPECT_EQ(leaving.Wait(kAges), 0);
}

TEST_F(RemotePool, AWorkerDropsTheJobOfADeadCoordinatorAndServesTheNext) {
  const std::string address = Listen().address();
  StartRemote("far");
  Job job = StuntJob({{"ask", true}});
  struct Crash {};
  job.on_ask = [](const Json&) -> Json { throw Crash(); };
  EXPECT_THROW(pool_->RunOne(job), Crash);
  Listen({.listen = address});
  EXPECT_EQ(Do({{"echo", 2}}), Json({{"worker", "far"}, {"echo", 2}}));
}

TEST_F(RemotePool, TwoCoordinatorsCannotShareAPort) {
  const ClusterOptions same = {.listen = Listen().address(), .credentials = credentials()};
  EXPECT_THAT(ErrorOf([&] { WorkerPool("false", 0, same); }), HasSubstr("it is in use"));
}

TEST_F(RemotePool, TheRealWorkerAnswersProbesAndExitsWhenIdle) {
  const std::string socket = scratch_.root() / "health";
  const auto probe = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"health", socket});
    return Toolsweep(scratch_.root(), arguments).status;
  };
  EXPECT_EQ(probe({}), 1);
  const auto start = [&, address = Listen().address()](const char* idle_seconds) -> Child& {
    Command command = ToolsweepCommand(
        scratch_.root(), {"worker", "--connect", address, "--credentials", credentials(),
                          "--health", socket, "--idle-exit", idle_seconds});
    command.environment["TOOLSWEEP_BROWSER"] = "/bin/false";
    return remotes_.emplace_back(command);
  };
  start("600");
  AwaitCondition([&] { return probe({"--ready"}) == 0; });
  EXPECT_FALSE(pool_->Workers().at(0).has_browser);
  pool_.reset();
  AwaitCondition([&] { return probe({"--ready"}) == 1; });
  EXPECT_EQ(probe({}), 0);
  EXPECT_EQ(start("1").Wait(kAges), 0);
}

}  // namespace
}  // namespace toolsweep
