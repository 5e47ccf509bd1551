#include "coordinator/phases/verify/verify.h"

#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/app_server.h"
#include "coordinator/phases/verify/round.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

class Verification {
 public:
  explicit Verification(Run& run) : run_(run), manifest_(run.manifest()) {}

  /// Verifies the tools that have one of these statuses. False if any had to be left as it was.
  bool Pass(std::string_view activity, std::initializer_list<Status> statuses) {
    std::map<const Json*, std::vector<Json*>> by_app;
    std::size_t total = 0;
    for (Status status : statuses) {
      for (Json* tool : manifest_.ToolsWith(status)) {
        if (!MayExecute(*tool)) continue;
        by_app[&manifest_.AppOf(*tool)].push_back(tool);
        ++total;
      }
    }
    run_.progress().Begin(activity, total);
    bool complete = true;
    for (const Json* app : manifest_.Apps()) {
      const std::vector<std::string> blockers = VerifyApp(*app, by_app[app]);
      manifest_.SetBlockers("verify " + AppName(*app), blockers);
      complete &= blockers.empty();
    }
    run_.Save();
    return complete;
  }

  void SkipExhaustedTools() {
    for (Json* tool : manifest_.ToolsWith(Status::kFailed)) {
      const bool spent = tool->contains("productionRun");
      if (!spent && AttemptsOf(*tool) < kMaxHealAttempts) continue;
      const Json& failure = Member(*tool, "failure");
      SkipTool(run_, *tool, StringAt(failure, "check", "verification"),
               fmt::format("it failed {}: {}",
                           spent ? "its one run against production"
                                 : fmt::format("after {} attempts to heal", kMaxHealAttempts),
                           StringAt(failure, "detail", StringAt(*tool, "notes"))));
    }
    run_.Save();
  }

 private:
  /// Skips a server write that nobody has allowed, or whose last outcome is unknown.
  bool MayExecute(Json& tool) {
    if (MutationOf(tool) != Mutation::kServer) return true;
    if (tool.contains("writeStarted")) {
      SkipTool(
          run_, tool, "outcome",
          "a run stopped during its test write, which may have gone out. Check the app's data");
      return false;
    }
    if (std::optional<std::string> missing = MissingApproval(tool)) {
      SkipTool(run_, tool, kPermissionCheck, *missing);
      return false;
    }
    if (HasDisposableData(manifest_, manifest_.AppOf(tool))) return true;
    const bool spent = tool.contains("productionRun");
    const bool allowed = !ProductionEffect(tool).empty() && !spent;
    if (spent && StatusOf(tool) != Status::kVerified) {
      SkipTool(run_, tool, kPermissionCheck, "the one write allowed against production is spent");
    } else if (!allowed && StatusOf(tool) != Status::kVerified) {
      SkipTool(
          run_, tool, kPermissionCheck,
          fmt::format("verifying it writes to the server. Declare the data disposable with "
                      "`toolsweep policy {}{} --disposable-data`, or allow one write by approving "
                      "it with --production-effect",
                      StringAt(manifest_.pipeline(), "commitPolicy", "no-commit"),
                      IsTrue(manifest_.pipeline(), "commitWebmcpifyDir") ? " --commit-state" : ""));
    }
    return allowed;
  }

  std::vector<std::string> VerifyApp(const Json& app, const std::vector<Json*>& tools) {
    if (tools.empty()) return {};
    if (running_ != &app) {
      // One app at a time, since several may want the same port.
      running_ = nullptr;
      server_.reset();
      try {
        const std::string log = "logs/" + ReplaceAll(AppName(app), "/", "-") + ".log";
        server_.emplace(run_.root(), app, run_.state().PathOf(log));
      } catch (const Error& error) {
        return {fmt::format("The app does not start: {}.", error.what())};
      }
      running_ = &app;
      if (server_->was_running()) {
        run_.progress().Note(fmt::format("Using the server that already answers at {} for {}.",
                                         server_->base_url(), AppName(app)));
      }
      // Logins to an app that has been restarted since may be void.
      run_.workers().SetWorkspace(run_.root(), {});
    }
    Json reachable = app;
    reachable["baseUrl"] = server_->base_url();
    return VerificationRound(run_, std::move(reachable)).Verify(tools);
  }

  Run& run_;
  Manifest& manifest_;
  const Json* running_ = nullptr;
  std::optional<AppServer> server_;
};

bool VerifyAndHeal(Run& run, bool again) {
  Manifest& manifest = run.manifest();
  Verification verification(run);
  if (manifest.phase() == Phase::kVerify) {
    const bool complete =
        again ? verification.Pass("verify", {Status::kVerified, Status::kIntegrated})
              : verification.Pass("verify", {Status::kIntegrated});
    if (!complete) return false;
    Advance(manifest);
    run.Save();
  }
  while (manifest.phase() == Phase::kHeal) {
    verification.SkipExhaustedTools();
    if (manifest.CountWith(Status::kFailed) > 0) {
      if (!verification.Pass("heal", {Status::kFailed})) return false;
      continue;
    }
    // Healing one tool can break another.
    if (!verification.Pass("verify again", {Status::kVerified, Status::kIntegrated})) return false;
    Advance(manifest);
    run.Save();
  }
  // What healing gave up on may have to leave the code.
  Rewind(manifest);
  run.Save();
  return true;
}

}  // namespace

bool RunVerification(Run& run, bool again) {
  bool complete = false;
  FollowBuiltFiles(run, [&] { complete = VerifyAndHeal(run, again); });
  return complete;
}

}  // namespace toolsweep
