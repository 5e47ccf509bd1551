// A whole cluster in one thread, with virtual time. The Dispatcher, its Scheduler and each Lessee
// are the real ones. The network, the jobs and the phase around them are simulated.
#pragma once

#include <cstdint>
#include <string>

namespace toolsweep {

/// Each includes those before it.
enum class Weather {
  kCalm,
  kBadNetwork,  ///< Messages are lost, repeated and late, and streams break.
  kStorm,       ///< Workers die, freeze, drain and are cut off, and coordinators die.
};

/// Bugs that the simulation must catch.
enum class PlantedFault {
  kNone,
  kEpochReused,
  kWriteRepeatable,
  kWriteNotRecorded,
  kStopIgnored,
  kReportOfAnyLeaseAccepted,
};

struct SimulationReport {
  std::string violation;   ///< The first. Empty if all went as it must.
  std::string result;      ///< A digest of every job's result and of the app's data.
  int unknown_writes = 0;  ///< Left to a person.
  int message_faults = 0;
  int worker_deaths = 0;
  int coordinator_deaths = 0;
};

/// The seed decides the jobs, whatever the weather, and then all that happens to them.
SimulationReport Simulate(std::uint32_t seed, Weather weather,
                          PlantedFault fault = PlantedFault::kNone);

}  // namespace toolsweep
