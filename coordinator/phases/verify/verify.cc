#include "coordinator/phases/verify/verify.h"

#include <fmt/format.h>

#include "coordinator/phases/heal/heal.h"
#include "coordinator/phases/heal/repair.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/integrate/withdrawal.h"
#include "coordinator/phases/roles/login_proposal.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/junit.h"
#include "coordinator/phases/verify/round.h"
#include "coordinator/phases/verify/write_safety.h"

namespace toolsweep {
namespace {

void PublishJUnit(Run& run, const Outcomes& outcomes) {
  const std::string xml =
      RenderJUnit(run.manifest(), [&](const Json& tool) { return outcomes.WhyHeld(tool); });
  PublishFile(run.state().PathOf("junit.xml"), xml);
  if (!run.options().junit.empty()) PublishFile(run.options().junit, xml);
}

class Verification {
 public:
  explicit Verification(Run& run)
      : run_(run),
        manifest_(run.manifest()),
        outcomes_(run),
        apps_(run,
              [this](const AppWork& work, const std::string& why) {
                for (Json* tool : work.tools) {
                  outcomes_.Hold(*tool, "start", "The app does not start: " + why);
                }
              }),
        healer_(run, apps_, outcomes_) {}

  /// False if the environment kept any tool from being judged.
  bool VerifyAndHeal(bool again) {
    Pass("verify", again);
    while (manifest_.CountWith(Status::kFailed) > 0 ||
           (IsHealing(manifest_) && !outcomes_.HoldsAny())) {
      if (manifest_.phase() == Phase::kVerify && manifest_.CountWith(Status::kFailed) > 0) {
        Advance(manifest_);
      }
      if (manifest_.CountWith(Status::kFailed) > 0) {
        SetHealing(manifest_, true);
        healer_.MakeAttempts();
        Pass("heal", /*again=*/false);
        continue;
      }
      // Healing one tool can break another.
      Pass("verify again", /*again=*/true);
      if (manifest_.CountWith(Status::kFailed) == 0 && !outcomes_.HoldsAny()) {
        SetHealing(manifest_, false);
      }
    }
    PublishJUnit(run_, outcomes_);
    return !outcomes_.HoldsAny();
  }

 private:
  /// Verifies the integrated tools, and with `again` the verified ones too.
  void Pass(std::string_view activity, bool again) {
    std::vector<Json*> tools = manifest_.ToolsWith(Status::kIntegrated);
    if (again) std::ranges::copy(manifest_.ToolsWith(Status::kVerified), std::back_inserter(tools));
    std::ranges::sort(tools);
    std::erase_if(tools, [&](Json* tool) {
      return outcomes_.WhyHeld(*tool) != nullptr || !MayExecute(run_, *tool);
    });
    if (tools.empty()) return outcomes_.Save();
    run_.progress().Begin(activity, tools.size());
    // A test write may land in a file that git tracks, such as a JSON or SQLite database.
    BuildTraces(run_).Watch([&] {
      apps_.ForEachGroup(tools, [&](const std::vector<AppWork>& work) {
        VerificationRound(run_, apps_, outcomes_).Verify(work);
        outcomes_.Save();
      });
    });
    outcomes_.Save();
  }

  Run& run_;
  Manifest& manifest_;
  Outcomes outcomes_;
  RunningApps apps_;
  Healer healer_;
};

}  // namespace

bool RunVerification(Run& run, bool again) {
  Manifest& manifest = run.manifest();
  ProposeLogins(manifest);
  ReopenStaleTools(run);
  bool complete = false;
  FollowBuiltFiles(run, [&] { complete = Verification(run).VerifyAndHeal(again); });
  complete &= manifest.CountWith(Status::kDiscovered) == 0;
  if (complete) Advance(manifest);
  // What healing gave up on may have to leave the code, and what is back at the gate must.
  Rewind(manifest);
  run.Save();
  if (!complete && !ToolsToWithdraw(manifest).empty()) WithdrawTools(run);
  return complete;
}

void WriteJUnit(Run& run) { PublishJUnit(run, Outcomes(run)); }

}  // namespace toolsweep
