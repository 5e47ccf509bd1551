#include "tests/cluster/simulation.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace toolsweep {
namespace {

std::uint32_t ScheduleCount() {
  const char* count = std::getenv("TOOLSWEEP_SCHEDULES");
  return count != nullptr ? std::stoul(count) : 1000;
}

/// Empty if the run ended as the undisturbed one does.
std::string FlawOf(const SimulationReport& report, std::uint32_t seed) {
  if (!report.violation.empty()) return report.violation;
  return report.result == Simulate(seed, Weather::kCalm).result ? "" : "another result";
}

TEST(Simulation, EveryStormEndsWithTheUndisturbedResultAndNoWriteStartsTwice) {
  SimulationReport total;
  for (std::uint32_t seed = 0; seed < ScheduleCount(); ++seed) {
    const SimulationReport report = Simulate(seed, Weather::kStorm);
    ASSERT_EQ(FlawOf(report, seed), "") << "seed " << seed;
    total.message_faults += report.message_faults;
    total.worker_deaths += report.worker_deaths;
    total.coordinator_deaths += report.coordinator_deaths;
    total.unknown_writes += report.unknown_writes;
  }
  fmt::print(
      "{} schedules: {} message faults, {} dead workers, {} dead coordinators, {} writes "
      "left to a person\n",
      ScheduleCount(), total.message_faults, total.worker_deaths, total.coordinator_deaths,
      total.unknown_writes);
  EXPECT_GT(total.unknown_writes, 0);
}

TEST(Simulation, ABadNetworkAloneNeverLeavesAWriteToAPerson) {
  for (std::uint32_t seed = 0; seed < ScheduleCount() / 4; ++seed) {
    const SimulationReport report = Simulate(seed, Weather::kBadNetwork);
    ASSERT_EQ(FlawOf(report, seed), "") << "seed " << seed;
    ASSERT_EQ(report.unknown_writes, 0) << "seed " << seed;
  }
}

TEST(Simulation, ASeedAlwaysGivesTheSameSchedule) {
  const int faults = Simulate(7, Weather::kStorm).message_faults;
  EXPECT_EQ(Simulate(7, Weather::kStorm).message_faults, faults);
  EXPECT_NE(Simulate(8, Weather::kStorm).message_faults, faults);
}

TEST(Simulation, CatchesEachPlantedFault) {
  using enum PlantedFault;
  for (const PlantedFault fault : {kEpochReused, kWriteRepeatable, kWriteNotRecorded, kStopIgnored,
                                   kReportOfAnyLeaseAccepted}) {
    std::string flaw;
    std::uint32_t seed = 0;
    for (; seed < 1000 && flaw.empty(); ++seed) {
      flaw = FlawOf(Simulate(seed, Weather::kStorm, fault), seed);
    }
    fmt::print("fault {}, schedule {}: {}\n", static_cast<int>(fault), seed, flaw);
    EXPECT_NE(flaw, "");
  }
}

}  // namespace
}  // namespace toolsweep
