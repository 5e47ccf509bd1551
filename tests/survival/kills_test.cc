#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <random>

#include "support/text.h"
#include "tests/survival/journey.h"

namespace toolsweep {
namespace {

/// A time in a leg: so long after a disk call, or at the next one if that comes first. Unlike a
/// time by the clock, it lies in the same phase however loaded the machine is.
struct KillMoment {
  const Leg* leg = nullptr;
  std::size_t call = 0;
  std::chrono::milliseconds delay{};
};

class KillCampaign {
 public:
  KillCampaign() {
    for (const Leg& leg : journey_.legs()) {
      for (std::size_t call = 0; call < leg.calls.size(); ++call) {
        // What follows the save of `done` is the audit's commit.
        const std::string& phase = leg.calls[call].phase;
        moments_[phase == "done" ? "audit" : phase].push_back(
            {&leg, call, leg.calls[call].until_next});
      }
    }
  }

  const std::map<std::string, std::map<std::string, int>>& tally() const { return tally_; }
  std::size_t phases() const { return moments_.size(); }
  int unknown_writes() const { return unknown_writes_; }

  /// Kills one process in the phase whose turn it is, and says what went wrong, if anything did.
  std::string Try(std::uint32_t seed) {
    const auto& [phase, moments] = *std::next(moments_.begin(), seed % moments_.size());
    std::mt19937 random(seed);
    const KillMoment moment = Choose(moments, random);
    const Leg& leg = *moment.leg;
    journey_.Rewind(leg);

    WatchedRun run = journey_.Start(leg.arguments);
    if (!Await(run, moment)) {
      run.Finish();
      return Try(seed + moments_.size() * kFarOff);
    }
    const std::vector<pid_t> workers = WorkersOf(run.pid());
    const bool spare_coordinator = !workers.empty() && random() % 2 == 0;
    kill(spare_coordinator ? workers[random() % workers.size()] : run.pid(), SIGKILL);
    const std::string victim = spare_coordinator ? "worker" : "coordinator";
    ++tally_[phase][victim];
    const int status = run.Finish();
    story_ = fmt::format("Killed a {} in {}, {} ms after call {}\n{}", victim, phase,
                         moment.delay.count(), moment.call, run.Output());
    // A coordinator must get over the loss of a worker by itself.
    const std::string problem = Conclude(leg, spare_coordinator ? status : RunToEnd(leg));
    return problem.empty() ? "" : story_ + problem;
  }

 private:
  static constexpr std::uint32_t kFarOff = 100'000;

  /// By turns evenly over the time, which is mostly spent waiting for the build and the browser,
  /// and evenly over the disk calls, which is where the state changes.
  static KillMoment Choose(const std::vector<KillMoment>& moments, std::mt19937& random) {
    const bool by_time = random() % 2 == 0;
    std::vector<double> weights;
    weights.reserve(moments.size());
    for (const KillMoment& moment : moments)
      weights.push_back(by_time ? moment.delay.count() + 1 : 1);
    KillMoment moment = moments[std::discrete_distribution(weights.begin(), weights.end())(random)];
    moment.delay = std::chrono::milliseconds(random() % (moment.delay.count() + 1));
    return moment;
  }

  /// False if the run has ended before it.
  static bool Await(WatchedRun& run, const KillMoment& moment) {
    for (std::size_t made = 0; made <= moment.call; ++made) {
      if (!run.NextCall()) return false;
      run.Answer();
    }
    run.NextCall(moment.delay);
    return !CommandLineOfProcess(run.pid()).empty();
  }

  static std::vector<pid_t> WorkersOf(pid_t coordinator) {
    std::vector<pid_t> workers = ChildrenOfProcess(coordinator);
    std::erase_if(workers,
                  [](pid_t pid) { return !Contains(CommandLineOfProcess(pid), " worker "); });
    return workers;
  }

  int RunToEnd(const Leg& leg) {
    WatchedRun run = journey_.Start(leg.arguments);
    const int status = run.Finish();
    story_ += "Resumed:\n" + run.Output();
    return status;
  }

  std::string Conclude(const Leg& leg, int status) {
    if (std::string damage = journey_.Damage(leg); !damage.empty()) return damage;
    const bool retried = journey_.SettleUnknownWrite();
    unknown_writes_ += retried ? 1 : 0;
    if (retried) status = RunToEnd(leg);
    if (status != leg.status) return fmt::format("It ended with {}\n", status);
    std::vector<std::string> left = journey_.orphans().Lingering(std::chrono::seconds(60));
    for (const std::string& name : journey_.TemporaryFiles()) left.push_back(name);
    if (!left.empty()) return "Left behind:\n" + Join(left, "\n");
    return journey_.Differences(leg, retried);
  }

  Journey journey_;
  std::map<std::string, std::vector<KillMoment>> moments_;
  std::map<std::string, std::map<std::string, int>> tally_;
  int unknown_writes_ = 0;
  std::string story_;
};

TEST(Kills, InAnyPhaseLoseNothingRepeatNothingAndLeaveNothing) {
  KillCampaign campaign;
  const int first = CampaignSize("TOOLSWEEP_FIRST_SEED", 0);
  const int kills = CampaignSize("TOOLSWEEP_KILLS", campaign.phases());
  for (int seed = first; seed < first + kills; ++seed) {
    const std::string problem = campaign.Try(seed);
    EXPECT_TRUE(problem.empty()) << "Seed " << seed << ":\n" << problem;
  }
  for (auto [phase, victims] : campaign.tally()) {
    fmt::print("{}: {} of the coordinator, {} of a worker\n", phase, victims["coordinator"],
               victims["worker"]);
  }
  fmt::print("{} left the server write's outcome to a person\n", campaign.unknown_writes());
}

}  // namespace
}  // namespace toolsweep
