#include "tests/cluster/simulation.h"

#include <fmt/format.h>

#include <random>

#include "coordinator/fanout/dispatcher.h"
#include "support/error.h"
#include "support/hash.h"
#include "worker/service/lessee.h"

namespace toolsweep {
namespace {

// Time passes in steps.
constexpr std::chrono::milliseconds kStepLength{200};
constexpr int kLeaseSteps = 60;
constexpr int kStepsOfBadWeather = 20 * kLeaseSteps;
constexpr int kLastStep = 100 * kLeaseSteps;

struct Task {
  int steps;
  std::size_t shard_bytes;
  bool writes;

  // The coordinator's disk.
  std::optional<std::string> result;
  bool write_recorded = false;

  // The truth.
  int starts_allowed = 1;
  int starts = 0;
  int writes_made = 0;
  int left_to_person_at = -1;
};

struct Machine {
  WorkerIdentity identity;
  Instant::duration clock_offset;
  std::optional<Lessee> lessee;
  std::optional<std::size_t> task;
  int steps_done = 0;
  int asleep_until = 0;
  int cut_off_until = 0;
};

class World {
 public:
  World(std::uint32_t seed, Weather weather, PlantedFault fault)
      : random_(seed), weather_(weather), fault_(fault), machines_(1 + Below(5)) {
    for (int i = 0, count = 8 + Below(16); i < count; ++i) {
      tasks_.push_back({.steps = 2 + Below(Chance(0.1) ? 2 * kLeaseSteps : 10),
                        .shard_bytes = Chance(0.005) ? 5 * kReportPieceBytes / 2 : 20,
                        .writes = Chance(0.3)});
    }
    for (Machine& machine : machines_) Boot(machine);
  }

  SimulationReport Run() {
    try {
      for (; !IsFinished(); ++step_) {
        if (step_ == kLastStep) throw Error("the run never ended");
        if (IsBad(Weather::kStorm)) Strike();
        while (!network_.empty() && network_.begin()->first <= step_) {
          network_.extract(network_.begin()).mapped()();
        }
        if (step_ >= coordinator_down_until_) Coordinate();
        for (Machine& machine : machines_) Work(machine);
      }
    } catch (const Error& violation) {
      report_.violation = fmt::format("step {}: {}", step_, violation.what());
    }
    for (const Task& task : tasks_) {
      report_.result += fmt::format("{}/{} ", task.result.value_or("none"), task.writes_made);
    }
    return report_;
  }

 private:
  int Below(int limit) { return static_cast<int>(random_() % limit); }
  bool Chance(double share) { return random_() < share * std::mt19937::max(); }
  bool IsBad(Weather least) const { return weather_ >= least && step_ < kStepsOfBadWeather; }
  Instant Now() const { return Instant() + (step_ + 1) * kStepLength; }
  Instant Now(const Machine& machine) const { return Now() + machine.clock_offset; }

  bool IsFinished() const {
    return std::all_of(tasks_.begin(), tasks_.end(), [](const Task& task) { return task.result; });
  }

  std::string ShardOf(std::size_t task) const {
    return std::to_string(task) + std::string(tasks_[task].shard_bytes, static_cast<char>(task));
  }

  void Post(const Machine& end, const std::function<void()>& deliver) {
    if (step_ < end.cut_off_until) return;
    const auto fault = [&](double share) {
      return IsBad(Weather::kBadNetwork) && Chance(share) && ++report_.message_faults > 0;
    };
    if (fault(0.15)) return;
    do {
      network_.emplace(step_ + 1 + (fault(0.15) ? Below(Chance(0.5) ? 5 : 2 * kLeaseSteps) : 0),
                       deliver);
    } while (fault(0.15));
  }

  void Strike() {
    Machine& machine = machines_[Below(static_cast<int>(machines_.size()))];
    if (Chance(0.01)) {
      ++report_.worker_deaths;
      ++deaths_in_batch_;
      Exit(machine, /*closes_stream=*/Chance(0.7));
    }
    if (Chance(0.005)) machine.asleep_until = step_ + Below(2 * kLeaseSteps);
    if (Chance(0.01)) machine.cut_off_until = step_ + Below(3 * kLeaseSteps);
    if (Chance(0.003)) machine.lessee->Drain();
    if (Chance(0.006) && dispatcher_) {
      ++report_.coordinator_deaths;
      dispatcher_.reset();
      coordinator_down_until_ = step_ + Below(Chance(0.7) ? 5 : 2 * kLeaseSteps);
    }
  }

  // The workers.

  void Boot(Machine& machine) {
    machine = {.identity = {.id = ++last_id_, .name = "worker"},
               .clock_offset = std::chrono::seconds(Below(100'000))};
    machine.lessee.emplace(machine.identity.id, /*tunnelled=*/true);
  }

  void Exit(Machine& machine, bool closes_stream) {
    if (closes_stream && dispatcher_) dispatcher_->Disconnect(machine.identity.id, Now());
    Boot(machine);
    machine.asleep_until = step_ + Below(10);
  }

  void Work(Machine& machine) {
    if (step_ < machine.asleep_until) return;
    Lessee& lessee = *machine.lessee;
    if (IsBad(Weather::kBadNetwork) && Chance(0.01) && step_ >= machine.cut_off_until) {
      if (dispatcher_) dispatcher_->Disconnect(machine.identity.id, Now());
      lessee.Reconnect();
    }
    Speak(machine);
    if (const std::optional<wire::Assignment> assignment = lessee.TakeJob()) {
      machine.task = std::stoul(assignment->spec());
      machine.steps_done = 0;
      if (assignment->traced()) lessee.NameFile("");
      Task& task = tasks_[*machine.task];
      if (task.writes && ++task.starts > task.starts_allowed) throw Error("a write started twice");
    }
    if (machine.task) Advance(machine);
    Speak(machine);
    if (lessee.IsDrained(Now(machine))) Exit(machine, /*closes_stream=*/true);
  }

  void Advance(Machine& machine) {
    Task& task = tasks_[*machine.task];
    const bool stopped = machine.lessee->must_stop() && fault_ != PlantedFault::kStopIgnored;
    if (!stopped && ++machine.steps_done == task.steps / 2 && task.writes) {
      // No tunnel fences it here, so this shows that a worker stops in time by its own clock.
      if (task.left_to_person_at >= 0 && step_ > task.left_to_person_at) {
        throw Error("a write went out after its lease had been given up");
      }
      if (++task.writes_made > 1) throw Error("a write was made twice");
    }
    if (!stopped && machine.steps_done < task.steps) return;
    machine.lessee->Finish({.bytes = stopped ? "half done" : ShardOf(*machine.task)});
    machine.task.reset();
  }

  void Speak(Machine& machine) {
    std::optional<wire::Status> status = machine.lessee->Poll(Now(machine));
    if (!status) return;
    Post(machine, [this, sender = machine.identity, status = std::move(*status)]() mutable {
      if (!dispatcher_) return;
      if (fault_ == PlantedFault::kReportOfAnyLeaseAccepted) {
        status.mutable_ticket()->set_lease(last_ordered_[sender.id]);
      }
      dispatcher_->Receive(sender, status, Now());
    });
  }

  void Hear(Machine& machine, WorkerId addressee, const wire::Order& order) {
    if (machine.identity.id != addressee) return;
    if (step_ < machine.asleep_until) {
      network_.emplace(machine.asleep_until,
                       [this, &machine, addressee, order] { Hear(machine, addressee, order); });
    } else {
      machine.lessee->Receive(order, Now(machine));
    }
  }

  // The coordinator, with a phase that does as the real ones do: all that can be repeated side by
  // side, and then each write alone, recorded before it starts.

  void Coordinate() {
    if (!dispatcher_) Restart();
    dispatcher_->Tick(Now());
    for (const JobResult& result : dispatcher_->TakeResults()) Record(result);
    for (std::size_t i = 0; i < tasks_.size(); ++i) LetPersonDecide(i);
    if (outstanding_.empty()) StartBatch();
    for (auto& sent : dispatcher_->TakeOrders()) {
      last_ordered_[sent.first] = sent.second.lease();
      for (Machine& machine : machines_) {
        if (machine.identity.id != sent.first) continue;
        Post(machine, [this, &machine, sent] { Hear(machine, sent.first, sent.second); });
      }
    }
  }

  void Restart() {
    dispatcher_.emplace(fault_ == PlantedFault::kEpochReused ? 1 : ++last_id_,
                        LeaseTerms{kLeaseSteps * kStepLength});
    outstanding_.clear();
    for (Task& task : tasks_) {
      // A lease of the last coordinator may still be running.
      if (task.write_recorded && task.left_to_person_at < 0) LeaveToPerson(task, kLeaseSteps);
    }
  }

  void StartBatch() {
    batch_.clear();
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (!tasks_[i].result && !tasks_[i].writes) batch_.push_back(i);
    }
    for (std::size_t i = 0; i < tasks_.size() && batch_.empty(); ++i) {
      if (tasks_[i].result || tasks_[i].write_recorded) continue;
      tasks_[i].write_recorded = fault_ != PlantedFault::kWriteNotRecorded;
      batch_.push_back(i);
    }
    std::vector<Job> jobs;
    for (const std::size_t i : batch_) {
      Job& job =
          jobs.emplace_back(Job{.spec = std::to_string(i), .time_limit = std::chrono::hours(1)});
      if (tasks_[i].writes && fault_ != PlantedFault::kWriteRepeatable) job.max_attempts = 1;
      if (tasks_[i].writes || i % 2 == 0) job.kind = JobKind::kVerify;
    }
    outstanding_ = {batch_.begin(), batch_.end()};
    deaths_in_batch_ = 0;
    dispatcher_->Start(std::move(jobs), 1, Now());
  }

  void Record(const JobResult& result) {
    const std::size_t index = batch_.at(result.index);
    Task& task = tasks_[index];
    if (outstanding_.erase(index) == 0) throw Error("a job had two results");
    if (result.failure.empty()) {
      task.result = HashHex(result.bytes);
      task.write_recorded = false;
    } else if (task.writes) {
      LeaveToPerson(task, 0);
    } else if (deaths_in_batch_ < 3) {
      // With three, it is rightly set aside, and left pending for the next run.
      throw Error("a harmless job failed: {}", result.failure);
    }
  }

  void LeaveToPerson(Task& task, int steps_from_now) {
    task.left_to_person_at = step_ + steps_from_now;
    ++report_.unknown_writes;
  }

  /// They look at the app's data, and allow another attempt only if the write is not there.
  void LetPersonDecide(std::size_t index) {
    Task& task = tasks_[index];
    if (task.left_to_person_at < 0 || step_ < task.left_to_person_at + kLeaseSteps / 2) return;
    if (task.writes_made > 0) task.result = HashHex(ShardOf(index));
    task.starts_allowed = task.starts + 1;
    task.write_recorded = false;
    task.left_to_person_at = -1;
  }

  std::mt19937 random_;
  const Weather weather_;
  const PlantedFault fault_;
  std::vector<Machine> machines_;
  std::vector<Task> tasks_;
  std::multimap<int, std::function<void()>> network_;  ///< By the step of arrival.
  int step_ = 0;
  std::uint64_t last_id_ = 0;
  SimulationReport report_;

  std::optional<Dispatcher> dispatcher_;
  int coordinator_down_until_ = 0;
  std::vector<std::size_t> batch_;
  std::set<std::size_t> outstanding_;
  int deaths_in_batch_ = 0;
  std::map<WorkerId, std::uint64_t> last_ordered_;
};

}  // namespace

SimulationReport Simulate(std::uint32_t seed, Weather weather, PlantedFault fault) {
  return World(seed, weather, fault).Run();
}

}  // namespace toolsweep
