#include "coordinator/fanout/scheduler.h"

#include <gmock/gmock.h>

namespace toolsweep {
namespace {

using std::chrono_literals::operator""s;
using testing::ElementsAre;
using testing::IsEmpty;

class Leases : public testing::Test {
 protected:
  std::uint64_t Take(Abilities worker = {}) { return scheduler_.Acquire(worker, now_).value_or(0); }
  void Pass(std::chrono::seconds time) { scheduler_.Review(now_ += time); }
  void Finish(std::uint64_t lease, JobResult result = {}) {
    scheduler_.Complete(lease, std::move(result), now_);
  }
  void DieIn(const std::string& file) {
    const std::uint64_t lease = Take();
    if (scheduler_.Find(lease)->traced) scheduler_.NoteFile(lease, file);
    scheduler_.Revoke(lease, Loss::kDeath, "it died");
  }
  JobResult OnlyResult() {
    const std::vector<JobResult> results = scheduler_.TakeResults();
    EXPECT_EQ(results.size(), 1);
    return results.at(0);
  }

  Scheduler scheduler_;
  Instant now_;
};

TEST_F(Leases, TheHeaviestJobThatAWorkerCanDoGoesFirst) {
  scheduler_.Start({{.weight = 1}, {.kind = JobKind::kVerify, .weight = 9}, {.weight = 5}});
  EXPECT_EQ(scheduler_.Find(Take({.browser = false}))->job, 2);
  EXPECT_EQ(scheduler_.Find(Take())->job, 1);
  EXPECT_EQ(scheduler_.Find(Take())->job, 0);
  EXPECT_EQ(Take(), 0);
}

TEST_F(Leases, AWorkerKeepsToTheFamiliesThatItKnowsAndOutOfTheWayOfOthers) {
  std::vector<Job> jobs;
  for (const char* family : {"a", "a", "a", "b", "b", "c", "d"}) jobs.push_back({.family = family});
  scheduler_.Start(jobs);
  Abilities first;
  Abilities second = {.known_families = {"d"}};
  const auto next = [&](Abilities& worker) {
    return scheduler_.Find(scheduler_.Acquire(worker, now_).value())->job;
  };
  EXPECT_EQ(next(first), 0);
  EXPECT_THAT((std::vector{next(second), next(second), next(second), next(second), next(second)}),
              ElementsAre(6, 3, 4, 5, 1));
  EXPECT_EQ(next(first), 2);
}

TEST_F(Leases, ASpareJobGoesLastAndHoldsNoDrainUp) {
  scheduler_.Start({{.kind = JobKind::kParseAhead, .weight = 9}, {.family = "a"}, {.family = "a"}});
  EXPECT_EQ(scheduler_.Find(Take())->job, 1);
  EXPECT_EQ(scheduler_.Find(Take())->job, 2);
  EXPECT_EQ(scheduler_.Find(Take())->job, 0);
  EXPECT_EQ(scheduler_.CountLeases(), 2);
}

TEST_F(Leases, ALateShardFromAnExpiredLeaseIsRefused) {
  scheduler_.Start({{.time_limit = 5s}});
  const std::uint64_t late = Take();
  Pass(5s);
  const std::uint64_t current = Take();
  Finish(late, {.bytes = "late"});
  Finish(current, {.bytes = "current"});
  Finish(current, {.bytes = "again"});
  EXPECT_EQ(OnlyResult().bytes, "current");
}

TEST_F(Leases, NewJobsEndTheLeasesOfEarlierOnes) {
  scheduler_.Start({{}});
  const std::uint64_t old = Take();
  scheduler_.Start({{}});
  EXPECT_THAT(scheduler_.TakeEnded(), ElementsAre(old));
  Finish(old);
  EXPECT_FALSE(scheduler_.has_result());
}

TEST_F(Leases, AFileThatKillsWorkersIsWithheldFromItsJob) {
  scheduler_.Start({{}});
  for (int i = 0; i < 3; ++i) DieIn("bundle.js");
  Finish(Take());
  EXPECT_THAT(OnlyResult().withheld, ElementsAre("bundle.js"));
}

TEST_F(Leases, ThreeDeathsInDifferentFilesBlameNoneAndFailTheJob) {
  scheduler_.Start({{}});
  for (const char* file : {"a.js", "b.js", "c.js"}) DieIn(file);
  const JobResult result = OnlyResult();
  EXPECT_EQ(result.failure, "it died while reading c.js (3 attempts)");
  EXPECT_THAT(result.withheld, IsEmpty());
}

TEST_F(Leases, AJobThatDiesWithoutItsFileTooFails) {
  scheduler_.Start({{}});
  for (int i = 0; i < 6; ++i) DieIn("bundle.js");
  EXPECT_EQ(OnlyResult().failure, "it died while reading bundle.js (3 attempts)");
}

TEST_F(Leases, MishapsCostNoAttemptButAreNotEndless) {
  scheduler_.Start({{}});
  for (int i = 0; i < 9; ++i) scheduler_.Revoke(Take(), Loss::kMishap, "silence");
  EXPECT_FALSE(scheduler_.has_result());
  scheduler_.Revoke(Take(), Loss::kMishap, "silence");
  EXPECT_EQ(OnlyResult().failure, "silence (10 attempts)");
}

TEST_F(Leases, AStragglerIsCopiedToAnotherMachineAndTheFirstResultWins) {
  scheduler_.Start({{}, {}});
  const std::uint64_t slow = Take({.local = true});
  const std::uint64_t quick = Take();
  Pass(5s);
  Finish(quick);
  scheduler_.TakeResults();
  Pass(14s);
  EXPECT_EQ(Take(), 0);
  Pass(1s);
  EXPECT_EQ(Take({.local = true}), 0);
  const std::uint64_t copy = Take();
  Pass(60s);
  EXPECT_EQ(Take(), 0);
  Finish(copy, {.bytes = "copy"});
  EXPECT_EQ(scheduler_.Find(slow), nullptr);
  EXPECT_EQ(OnlyResult().bytes, "copy");
}

TEST_F(Leases, DoubtedJobsReachNoMoreWorkersThanTheyMayKill) {
  scheduler_.Start({{}});
  for (int i = 0; i < 3; ++i) scheduler_.Doubt(Take());
  EXPECT_EQ(scheduler_.CountLeases(), 3);
  EXPECT_EQ(Take(), 0);
}

TEST_F(Leases, AWriteIsNeverCopiedOrRepeatedUnlessItNeverStarted) {
  scheduler_.Start({{.max_attempts = 1}});
  scheduler_.Revoke(Take(), Loss::kNeverStarted, "");
  const std::uint64_t lease = Take();
  scheduler_.Doubt(lease);
  Pass(100s);
  EXPECT_EQ(Take(), 0);
  scheduler_.Revoke(lease, Loss::kMishap, "silence");
  EXPECT_EQ(Take(), 0);
  EXPECT_EQ(OnlyResult().failure, "silence");
}

TEST_F(Leases, ADisturbedResultCountsOnlyIfTheJobCannotBeRepeated) {
  scheduler_.Start({{}, {.max_attempts = 1}});
  const std::uint64_t harmless = Take();
  const std::uint64_t write = Take();
  Finish(harmless, {.disturbed = true});
  Finish(write, {.disturbed = true});
  EXPECT_EQ(OnlyResult().index, 1);
  EXPECT_EQ(scheduler_.Find(Take())->job, 0);
}

}  // namespace
}  // namespace toolsweep
