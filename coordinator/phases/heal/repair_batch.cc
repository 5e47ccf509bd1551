#include "coordinator/phases/heal/repair_batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/baseline.h"
#include "coordinator/phases/integrate/integrate.h"
#include "coordinator/phases/integrate/journal.h"
#include "coordinator/phases/integrate/setup.h"
#include "coordinator/phases/integrate/undo.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/security.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string FixSubject(std::string_view verb, const std::vector<Json*>& tools) {
  std::vector<std::string> ids;
  ids.reserve(tools.size());
  for (const Json* tool : tools) ids.push_back(IdOf(*tool));
  return OneLine(fmt::format("fix(webmcp): {} {} (webmcpify)", verb, Join(ids, ", ")));
}

Json EditsAfter(const Repair& repair) {
  Json edits = Json::array();
  for (const Json& edit : Member(*repair.tool, "edits")) {
    if (std::ranges::count(repair.dropped_markers, edit) == 0) edits.push_back(edit);
  }
  for (const Json& marker : repair.markers) edits.push_back(marker);
  return edits;
}

/// Tables are generated from the manifest, which holds the new values only meanwhile.
Objection PlanRepairs(Run& run, std::vector<Repair> repairs, std::string_view verb, Batch& batch) {
  std::vector<Json*> tools;
  std::vector<Json*> wired;
  std::vector<std::string> findings;
  for (Repair& repair : repairs) {
    SwapValues(*repair.tool, repair.values);
    std::ranges::move(SecurityFindings(run.manifest(), *repair.tool), std::back_inserter(findings));
    if (!ChangesCode(repair)) continue;
    tools.push_back(repair.tool);
    for (const auto& [path, content] : repair.files) batch.changes.Set(path, content);
    for (const Json& marker : repair.markers)
      batch.made[StringAt(marker, "path")].push_back(marker);
    for (const Json& marker : repair.dropped_markers) {
      batch.going[StringAt(marker, "path")].push_back(marker);
    }
    if (!IsWired(*repair.tool)) continue;
    wired.push_back(repair.tool);
    batch.edits[IdOf(*repair.tool)] = EditsAfter(repair);
  }
  GenerateFiles(batch, run, wired);
  batch.subject = FixSubject(verb, tools);
  for (Repair& repair : repairs) SwapValues(*repair.tool, repair.values);

  if (!findings.empty()) return "it fails the security checklist: " + Join(findings, "; ");
  for (const std::string& path : batch.changes.Paths()) {
    if (!IsUntouchable(run.manifest(), path)) continue;
    return fmt::format("{} held uncommitted work at the baseline, so it is left alone", path);
  }
  return std::nullopt;
}

/// `record` brings the manifest into line, in the same write that completes the batch.
Objection ChangeIntegration(Run& run, const std::vector<Repair>& repairs, std::string_view verb,
                            const std::function<Objection()>& vet,
                            const std::function<void()>& record) {
  const bool changes_code = std::ranges::any_of(repairs, ChangesCode);
  if (changes_code) UpdateBaseline(run);
  Batch batch(run);
  if (Objection objection = PlanRepairs(run, repairs, verb, batch)) return objection;
  if (changes_code) {
    const Json& app = run.manifest().AppOf(*repairs.front().tool);
    if (const Objection failure = ApplyIfSound(run, batch, app)) return "with it, " + *failure;
  }
  if (Objection objection = vet ? vet() : std::nullopt) {
    if (changes_code) AbandonBatch(run);
    return objection;
  }
  record();
  if (changes_code) CompleteBatch(run, batch);
  return std::nullopt;
}

}  // namespace

Objection ApplyRepairs(Run& run, const std::vector<Repair>& repairs,
                       const std::function<Objection()>& vet) {
  return ChangeIntegration(run, repairs, "repair", vet,
                           [&] { std::ranges::for_each(repairs, RecordRepair); });
}

bool ChangesCode(const Repair& repair) {
  return !repair.files.empty() || (IsWired(*repair.tool) && repair.values.contains("drive"));
}

void RestoreIntegration(Run& run, const std::vector<Json*>& tools) {
  UpdateBaseline(run);
  Batch batch = BatchPlanner(run).Plan({.adding = tools});
  std::vector<Json*> restored = tools;
  std::erase_if(restored, [&](const Json* tool) { return !batch.edits.contains(IdOf(*tool)); });
  const std::vector<std::string> paths = batch.changes.Paths();
  const auto is_untouchable = [&](const std::string& path) {
    return IsUntouchable(run.manifest(), path);
  };
  if (paths.empty() || std::ranges::any_of(paths, is_untouchable)) return;
  batch.subject = FixSubject("restore", restored);
  if (ApplyIfSound(run, batch, run.manifest().AppOf(*tools.front()))) return;
  for (Json* tool : restored) {
    RecordRepair({tool, "restore", "Put back what integration had added for it."});
  }
  CompleteBatch(run, batch);
}

Repair UndoOf(Run& run, Json& tool) {
  Repair undo{&tool};
  for (const Json* record : OpenRepairs(tool)) {
    if (Member(*record, "was").is_object()) undo.values.update(Member(*record, "was"));
    for (const Json& marker : Member(*record, "markers")) undo.dropped_markers.push_back(marker);
    const Json& copies = Member(*record, "copies");
    for (const auto& copy : copies.items()) {
      const std::optional<std::string> before = ReadPlainFile(run, StringAt(copies, copy.key()));
      if (before && IsAsWeWroteIt(run, copy.key())) undo.files[copy.key()] = *before;
    }
  }
  for (const Json& marker : undo.dropped_markers) {
    const std::string path = StringAt(marker, "path");
    const std::optional<std::string> content =
        undo.files.contains(path) ? undo.files[path] : ReadPlainFile(run, path);
    if (content) undo.files[path] = TakeOut(*content, {marker}, RecordedInsertions(run, path));
  }
  return undo;
}

void UndoRepairs(Run& run, Repair undo) {
  const Objection objection = ChangeIntegration(run, {undo}, "revert the repair of", {}, [&] {
    SwapValues(*undo.tool, undo.values);
    for (Json* record : OpenRepairs(*undo.tool)) {
      for (const char* key : {"was", "markers", "copies"}) record->erase(key);
      (*record)["outcome"] = "undone";
    }
  });
  if (objection) run.progress().Note("A repair that did not help stays in the code: " + *objection);
}

}  // namespace toolsweep
