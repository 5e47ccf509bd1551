#include "coordinator/phases/heal/heal.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/heal/back_to_gate.h"
#include "coordinator/phases/heal/fixer.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/verify/freshness.h"
#include "coordinator/phases/verify/write_safety.h"
#include "shards/bridged.h"
#include "support/error.h"

namespace toolsweep {
namespace {

bool IsInTable(const Json& tool) {
  const Json& edits = Member(tool, "edits");
  return std::any_of(edits.begin(), edits.end(), IsTableEdit);
}

void AnnounceRepair(Run& run, const Repair& repair) {
  run.progress().Note(fmt::format("Healing {}: {}", IdOf(*repair.tool), repair.what));
}

/// The ladder must not use up all attempts when there is someone else to ask.
bool IsFixersLastChance(const Json& tool) {
  const Json& repairs = Member(tool, "repairs");
  const auto latest =
      repairs.end() - std::min<std::ptrdiff_t>(AttemptsOf(tool), std::ssize(repairs));
  return AttemptsOf(tool) + 1 == kMaxHealAttempts &&
         std::none_of(latest, repairs.end(),
                      [](const Json& record) { return StringAt(record, "kind") == kFixerKind; });
}

}  // namespace

void Healer::MakeAttempts() {
  Manifest& manifest = run_.manifest();
  RestoreLostEdits(GiveUpOn(manifest.ToolsWith(Status::kFailed)));
  const std::vector<Json*> failed = manifest.ToolsWith(Status::kFailed);
  apps_.ForEachGroup(failed, [&](const std::vector<AppWork>& work) {
    std::map<const Json*, LadderFinding> findings = ladder_.Search(work);
    for (const AppWork& one : work) {
      if (!HoldIfNoPageHasTheRuntime(one, findings)) Attempt(one, findings);
    }
  });
  outcomes_.Save();
}

std::vector<Json*> Healer::GiveUpOn(const std::vector<Json*>& failed) {
  std::vector<Json*> remaining;
  std::vector<Json*> exhausted;
  for (Json* tool : failed) {
    const bool is_spent = IsSpent(*tool) && WritesToProduction(run_.manifest(), *tool);
    if (!is_spent && AttemptsOf(*tool) < kMaxHealAttempts) {
      remaining.push_back(tool);
      continue;
    }
    exhausted.push_back(tool);
    // One at a time, since each undo starts from the files as they are.
    const Repair undo = UndoOf(run_, *tool);
    if (ChangesCode(undo)) apps_.Stop(run_.manifest().AppOf(*tool));
    UndoRepairs(run_, undo);
  }
  for (Json* tool : exhausted) {
    const Json& failure = Member(*tool, "failure");
    SkipTool(run_, *tool, StringAt(failure, "check", "verification"),
             fmt::format("it failed {}: {}",
                         AttemptsOf(*tool) < kMaxHealAttempts
                             ? "its one run against production"
                             : fmt::format("after {} attempts to heal", kMaxHealAttempts),
                         StringAt(failure, "detail", StringAt(*tool, "notes"))));
  }
  return remaining;
}

void Healer::RestoreLostEdits(const std::vector<Json*>& failed) {
  Freshness freshness(run_.root(), run_.manifest());
  std::map<const Json*, std::vector<Json*>> by_app;
  for (Json* tool : failed) {
    if (!freshness.IsAsIntegrated(*tool)) by_app[&run_.manifest().AppOf(*tool)].push_back(tool);
  }
  for (const auto& [app, tools] : by_app) {
    apps_.Stop(*app);
    RestoreIntegration(run_, tools);
  }
}

/// Typically a server that was running already, and still serves a build from before integration.
bool Healer::HoldIfNoPageHasTheRuntime(const AppWork& work,
                                       std::map<const Json*, LadderFinding>& findings) {
  Manifest& manifest = run_.manifest();
  const auto lacks_it = [&](const Json* tool) { return findings[tool].lacks_runtime; };
  const auto shows_it = [&](const Json& tool) {
    return StatusOf(tool) == Status::kVerified && IsInTable(tool) &&
           &manifest.AppOf(tool) == work.app;
  };
  if (!std::ranges::all_of(work.tools, lacks_it) ||
      std::any_of(manifest.tools().begin(), manifest.tools().end(), shows_it)) {
    return false;
  }
  const std::string why = fmt::format(
      "The pages at {} do not start the runtime. If that server has a build from before "
      "integration, or is another app's, restart it",
      apps_.Get(*work.app).server().base_url());
  for (Json* tool : work.tools) outcomes_.Hold(*tool, "runtime", why);
  return true;
}

void Healer::Attempt(const AppWork& work, std::map<const Json*, LadderFinding>& findings) {
  const bool has_fixer = !run_.options().fixer.empty();
  std::vector<Repair> found;
  std::vector<Json*> for_fixer;
  for (Json* tool : work.tools) {
    const std::optional<Repair>& repair = findings[tool].repair;
    if (has_fixer && !IsBridged(*tool) && (!repair || IsFixersLastChance(*tool))) {
      for_fixer.push_back(tool);
    } else {
      found.push_back(repair ? *repair : AnotherTry(*tool));
    }
  }
  if (!found.empty()) Apply(*work.app, found);
  for (Json* tool : for_fixer) CallFixer(*work.app, *tool);
}

void Healer::Apply(const Json& app, const std::vector<Repair>& repairs) {
  if (std::ranges::any_of(repairs, ChangesCode)) apps_.Stop(app);
  const Objection objection = ApplyRepairs(run_, repairs);
  for (const Repair& repair : repairs) {
    if (!objection) {
      AnnounceRepair(run_, repair);
    } else if (repairs.size() == 1) {
      Refuse(repair, *objection);
    } else {
      Apply(app, {repair});
    }
  }
}

void Healer::CallFixer(const Json& app, Json& tool) {
  run_.progress().Note(fmt::format("Asking the fixer about {}.", IdOf(tool)));
  FixerAnswer answer = AskFixer(run_, tool);
  Repair& repair = answer.repair;
  if (!answer.refusal.empty()) return Refuse(repair, answer.refusal);
  if (answer.changes_contract) return ProposeContract(run_, repair);

  Objection objection = repair.values.contains("drive") ? Vet(app, repair) : std::nullopt;
  // New markers can be rehearsed only once they are in the code.
  if (!objection || !repair.markers.empty()) {
    if (ChangesCode(repair)) apps_.Stop(app);
    objection = ApplyRepairs(
        run_, {repair}, [&] { return repair.markers.empty() ? std::nullopt : Vet(app, repair); });
    if (objection) apps_.Stop(app);
  }
  if (objection) return Refuse(repair, *objection);
  AnnounceRepair(run_, repair);
  run_.Save();
}

Objection Healer::Vet(const Json& app, Repair& repair) {
  try {
    apps_.Get(app);
  } catch (const Error& error) {
    return fmt::format("the app does not start: {}", error.what());
  }
  return ladder_.Vet(repair);
}

void Healer::Refuse(Repair repair, const std::string& why) {
  repair.what = fmt::format("{} Refused: {}.", repair.what, why);
  AnnounceRepair(run_, repair);
  RecordFruitlessAttempt(repair, "refused");
  run_.Save();
}

}  // namespace toolsweep
