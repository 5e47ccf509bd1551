#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <cstdio>
#include <random>
#include <set>

#include "support/text.h"
#include "tests/survival/journey.h"
#include "tests/survival/test_disk.h"

namespace toolsweep {
namespace {

enum class DiskFaultKind { kPowerLoss, kErrorOnce, kErrorsFromThenOn, kDiskFull };
constexpr std::array kDiskFaultNames = {"power loss", "one error", "lasting errors", "disk full"};

struct DiskFault {
  DiskFaultKind kind = DiskFaultKind::kErrorOnce;
  std::size_t at = SIZE_MAX;  ///< The number of the call, from 0.

  int ErrorFor(const DiskCall& call, std::size_t number) const {
    if (number < at || (kind == DiskFaultKind::kErrorOnce && number > at)) return 0;
    if (kind != DiskFaultKind::kDiskFull) return EIO;
    // A full disk still removes files and syncs folders.
    return call.kind == "remove" || fs::is_directory(call.path) ? 0 : ENOSPC;
  }
};

/// Runs one leg of the journey again and again, on a disk that fails.
class DiskCampaign {
 public:
  /// Syncs for which this holds are taken as never made, as if the code lacked them.
  using Omission = std::function<bool(const fs::path&)>;

  explicit DiskCampaign(const std::string& leg) : journey_(leg), leg_(journey_.legs().back()) {}

  std::size_t calls() const { return leg_.calls.size(); }
  std::size_t resumes() const { return resumed_.size(); }
  void Omit(Omission omitted) {
    omitted_ = std::move(omitted);
    resumed_.clear();
  }

  /// Says what went wrong, if anything did. The seed decides what outlasts a loss of power, and
  /// whether and how the recovery fails in turn.
  std::string Try(const DiskFault& fault, std::uint32_t seed) {
    journey_.Rewind(leg_);
    disk_.emplace(journey_.root());
    story_.clear();
    std::mt19937 random(seed);
    std::string problem = Suffer(fault, random());
    if (problem.empty() && random() % 4 == 0) {
      problem = Suffer({static_cast<DiskFaultKind>(random() % 4), random() % kCallsOfARecovery},
                       random());
    }
    // Many faults leave the same state, and one resume speaks for them all.
    if (problem.empty() && resumed_.insert(disk_->Digest() + journey_.StateElsewhere()).second) {
      problem = Resume();
    }
    return problem.empty() ? "" : story_ + problem;
  }

 private:
  static constexpr std::size_t kCallsOfARecovery = 40;

  /// The exit code, or none if the power was lost.
  std::optional<int> RunWith(const DiskFault& fault) {
    WatchedRun run = journey_.Start(leg_.arguments);
    std::size_t number = 0;
    while (const std::optional<DiskCall> call = run.NextCall()) {
      const bool is_fault = number == fault.at;
      if (is_fault) {
        story_ += fmt::format("{} at call {}: {} {}\n",
                              kDiskFaultNames.at(static_cast<int>(fault.kind)), number, call->kind,
                              call->path.lexically_relative(journey_.root()).native());
      }
      if (is_fault && fault.kind == DiskFaultKind::kPowerLoss) {
        kill(run.pid(), SIGKILL);
        run.Finish();
        return std::nullopt;
      }
      const int error = fault.ErrorFor(*call, number);
      if (call->kind == "write") disk_->WillWrite(call->path);
      if (call->kind == "sync" && error == 0 && !omitted_(call->path)) disk_->Sync(call->path);
      ++number;
      run.Answer(error);
    }
    const int status = run.Finish();
    output_ = run.Output();
    story_ += output_;
    return status;
  }

  std::string Suffer(const DiskFault& fault, std::uint32_t seed) {
    const std::optional<int> status = RunWith(fault);
    journey_.orphans().KillAll();
    if (!status) disk_->LosePower(Survivors::Chosen(seed));
    const bool names_cause = Contains(output_, "Input/output error") ||
                             Contains(output_, "No space left on device") ||
                             Contains(output_, "may have gone out");
    if (status && *status != leg_.status && (*status > 3 || !names_cause)) {
      return fmt::format("It ended with {}, and did not name the disk's error\n", *status);
    }
    return journey_.Damage(leg_);
  }

  std::string Resume() {
    std::optional<int> status = RunWith({});
    if (std::string damage = journey_.Damage(leg_); !damage.empty()) return damage;
    const bool retried = journey_.SettleUnknownWrite();
    if (retried) {
      disk_.emplace(journey_.root());
      status = RunWith({});
    }
    if (status != leg_.status)
      return fmt::format("The resume ended with {}\n", status.value_or(-1));
    // What a command has reported as done must last.
    disk_->LosePower();
    if (std::string damage = journey_.Damage(leg_); !damage.empty()) return damage;
    return journey_.Differences(leg_, retried);
  }

  Journey journey_;
  const Leg& leg_;
  Omission omitted_ = [](const fs::path&) { return false; };
  std::optional<TestDisk> disk_;
  std::set<std::string> resumed_;
  std::string output_;
  std::string story_;
};

struct DiskLeg {
  const char* name;
  int quick_stride;  ///< Odd, so that it meets every kind of fault.
};

class DiskFaults : public testing::TestWithParam<DiskLeg> {};

TEST_P(DiskFaults, AtAnyCallEndInTheUndisturbedResult) {
  DiskCampaign campaign(GetParam().name);
  const int stride = CampaignSize("TOOLSWEEP_FAULT_STRIDE", GetParam().quick_stride);
  const std::size_t all = campaign.calls() * kDiskFaultNames.size();
  ASSERT_GT(all, 0);
  int tried = 0;
  int failed = 0;
  for (std::size_t i = CampaignSize("TOOLSWEEP_FIRST_SEED", stride / 2); i < all && failed < 5;
       i += stride) {
    const std::string problem = campaign.Try({static_cast<DiskFaultKind>(i % 4), i / 4}, i);
    EXPECT_TRUE(problem.empty()) << "Seed " << i << ":\n" << problem;
    ++tried;
    failed += problem.empty() ? 0 : 1;
  }
  fmt::print("{}: {} disk calls, {} of {} faults tried, {} different states resumed, {} failed\n",
             GetParam().name, campaign.calls(), tried, all, campaign.resumes(), failed);
  std::fflush(stdout);
}

INSTANTIATE_TEST_SUITE_P(, DiskFaults,
                         testing::Values(DiskLeg{"inventory", 23}, DiskLeg{"gate", 3},
                                         DiskLeg{"integrate", 101}, DiskLeg{"verify", 301},
                                         DiskLeg{"remove", 131}),
                         [](const auto& leg) { return leg.param.name; });

TEST(TestDisk, AStateFolderThatWasMadeButNotSyncedIsMadeToLast) {
  DiskCampaign campaign("inventory");
  // With this seed the recovery meets no second fault.
  EXPECT_EQ(campaign.Try({DiskFaultKind::kErrorsFromThenOn, 1}, 6), "");
}

TEST(TestDisk, CatchesASyncThatIsLeftOut) {
  DiskCampaign campaign("inventory");
  ASSERT_EQ(campaign.Try({}, 0), "");
  campaign.Omit([](const fs::path& path) { return Contains(path.native(), "manifest.json"); });
  EXPECT_THAT(campaign.Try({}, 0), testing::HasSubstr("the manifest is lost"));
  for (const char* folder : {"site", ".webmcpify"}) {
    campaign.Omit([&](const fs::path& path) { return path.filename() == folder; });
    EXPECT_THAT(campaign.Try({}, 0), testing::HasSubstr("+++ b/.webmcpify/manifest.json"))
        << folder;
  }
}

}  // namespace
}  // namespace toolsweep
