#include "coordinator/phases/transitions.h"

#include <algorithm>

#include "coordinator/phases/bridge/served_tools.h"
#include "coordinator/phases/skipping.h"
#include "shards/scope.h"

namespace toolsweep {
namespace {

bool HasIntegrationWork(const Manifest& manifest) {
  return manifest.CountWith(Status::kApproved) > 0 || manifest.pipeline().contains("batch") ||
         std::any_of(manifest.tools().begin(), manifest.tools().end(), NeedsWithdrawal);
}

std::optional<Phase> NextPhase(const Manifest& manifest) {
  auto when = [](bool holds, Phase next) { return holds ? std::optional(next) : std::nullopt; };
  auto none = [&](Status status) { return manifest.CountWith(status) == 0; };
  switch (manifest.phase()) {
    case Phase::kDetect:
      return when(Member(manifest.document(), "app").contains("stack") &&
                      manifest.pipeline().contains("baselineSha") &&
                      manifest.pipeline().contains("baselineDirty"),
                  Phase::kInventory);
    case Phase::kInventory:
      return when(!HasPendingArea(manifest), Phase::kGate);
    case Phase::kGate:
      return when(none(Status::kDiscovered) && HasCommitPolicy(manifest), Phase::kIntegrate);
    case Phase::kIntegrate:
      return when(!HasIntegrationWork(manifest), Phase::kVerify);
    case Phase::kVerify:
      return when(none(Status::kIntegrated), none(Status::kFailed) ? Phase::kAudit : Phase::kHeal);
    case Phase::kHeal:
      return when(none(Status::kFailed) && none(Status::kIntegrated), Phase::kAudit);
    case Phase::kAudit:
      return Phase::kDone;
    case Phase::kDone:
      break;
  }
  return std::nullopt;
}

Phase EarliestPhaseWithWork(const Manifest& manifest) {
  if (HasPendingArea(manifest)) return Phase::kInventory;
  if (manifest.CountWith(Status::kDiscovered) > 0) return Phase::kGate;
  if (HasIntegrationWork(manifest)) {
    return HasCommitPolicy(manifest) ? Phase::kIntegrate : Phase::kGate;
  }
  if (manifest.CountWith(Status::kIntegrated) > 0) return Phase::kVerify;
  return manifest.CountWith(Status::kFailed) > 0 ? Phase::kHeal : Phase::kDone;
}

}  // namespace

bool Advance(Manifest& manifest) {
  const std::optional<Phase> next = NextPhase(manifest);
  if (next) manifest.set_phase(*next);
  return next.has_value();
}

void Rewind(Manifest& manifest) {
  for (Json& tool : manifest.tools()) {
    if (!tool.contains("exposedAs") || NeedsWithdrawal(tool) ||
        tool["exposedAs"] == HashOfDefinition(tool)) {
      continue;
    }
    SetStatus(tool, Status::kApproved);
    ClearSkip(manifest, tool);
  }
  ReportStaleBridge(manifest);
  Reopen(manifest, EarliestPhaseWithWork(manifest));
}

void Reopen(Manifest& manifest, Phase phase) {
  if (phase >= manifest.phase()) return;
  if (manifest.phase() == Phase::kDone) {
    manifest.pipeline()["reachedDone"] = true;
    manifest.pipeline()["waveClosed"] = true;
  }
  manifest.set_phase(phase);
}

bool HasPendingArea(const Manifest& manifest) {
  const Scope scope = ScopeOf(manifest);
  return std::any_of(manifest.areas().begin(), manifest.areas().end(),
                     [&](const Json& area) { return IsPending(area) && scope.HoldsArea(area); });
}

bool HasCommitPolicy(const Manifest& manifest) {
  return Member(manifest.pipeline(), "commitPolicy").is_string() &&
         Member(manifest.pipeline(), "commitWebmcpifyDir").is_boolean();
}

bool HasReachedDone(const Manifest& manifest) {
  return manifest.phase() == Phase::kDone || IsTrue(manifest.pipeline(), "reachedDone");
}

bool NeedsWithdrawal(const Json& tool) { return IsWired(tool) && MustNotBeExposed(tool); }

bool MustNotBeExposed(const Json& tool) {
  const std::string failed_check =
      StatusOf(tool) == Status::kSkipped ? StringAt(Member(tool, "failure"), "check") : "";
  const bool may_not_be_harmless =
      failed_check == "effect" && MutationOf(tool) != Mutation::kServer;
  return !IsAccepted(tool) || IsTrue(tool, "vanished") || may_not_be_harmless ||
         failed_check == kWiringCheck || failed_check == kBuildCheck ||
         failed_check == kManualCheck;
}

}  // namespace toolsweep
