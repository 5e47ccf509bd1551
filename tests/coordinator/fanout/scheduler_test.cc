#include "coordinator/fanout/scheduler.h"

#include <gmock/gmock.h>

#include <random>

namespace toolsweep {
namespace {

using std::chrono::seconds;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Instant kStart;

TEST(Scheduler, HeaviestJobGoesFirstAndEqualOnesInOrder) {
  Scheduler scheduler;
  scheduler.Start({{.weight = 1}, {.weight = 9}, {.weight = 1}, {.weight = 5}});
  std::vector<std::size_t> order;
  while (auto lease = scheduler.Acquire("w", kStart)) order.push_back(lease->job);
  EXPECT_THAT(order, ElementsAre(1, 3, 0, 2));
}

TEST(Scheduler, LateResultFromAnExpiredLeaseIsIgnored) {
  Scheduler scheduler;
  scheduler.Start({{.time_limit = seconds(10)}});
  const Lease slow = scheduler.Acquire("slow", kStart).value();
  EXPECT_THAT(scheduler.Expire(kStart + seconds(9)), IsEmpty());
  EXPECT_THAT(scheduler.Expire(kStart + seconds(10)), ElementsAre("slow"));
  const Lease second = scheduler.Acquire("other", kStart + seconds(10)).value();
  scheduler.Complete(slow.id, {.bytes = "late"});
  EXPECT_FALSE(scheduler.has_result());
  scheduler.Complete(second.id, {.bytes = "fresh"});
  EXPECT_EQ(scheduler.TakeResults().at(0).bytes, "fresh");
}

TEST(Scheduler, JobThatKeepsKillingWorkersFailsWithTheCause) {
  Scheduler scheduler;
  scheduler.Start({{}});
  while (auto lease = scheduler.Acquire("w", kStart))
    scheduler.Revoke(lease->id, "its worker died");
  EXPECT_EQ(scheduler.TakeResults().at(0).failure, "its worker died (3 attempts)");
}

TEST(Scheduler, UnderRandomFaultsEachJobHasOneResultAndAWriteOneLease) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::vector<Job> jobs(12);
    for (Job& job : jobs) job = {.weight = random() % 4, .max_attempts = random() % 2 == 0 ? 1 : 3};
    Scheduler scheduler;
    scheduler.Start(jobs);
    std::vector<Lease> ever_granted;
    std::vector<int> leases(jobs.size());
    std::vector<int> results(jobs.size());
    for (Instant now = kStart; now < kStart + seconds(4000); now += seconds(random() % 40)) {
      if (auto lease = scheduler.Acquire("w", now)) {
        ever_granted.push_back(*lease);
        ++leases[lease->job];
      }
      const std::uint64_t any = ever_granted[random() % ever_granted.size()].id;
      random() % 2 == 0 ? scheduler.Complete(any, {}) : scheduler.Revoke(any, "lost");
      scheduler.Expire(now);
      for (const JobResult& result : scheduler.TakeResults()) ++results[result.index];
    }
    EXPECT_THAT(results, testing::Each(1)) << "seed " << seed;
    for (std::size_t i = 0; i < jobs.size(); ++i) EXPECT_LE(leases[i], jobs[i].max_attempts);
  }
}

}  // namespace
}  // namespace toolsweep
