#include "coordinator/phases/integrate/batch.h"

#include <algorithm>

#include "coordinator/phases/integrate/generated_files.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/transitions.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// What the manifest keeps of an insertion. Offsets would not survive the next edit.
Json RecordOf(const Json& insertion) {
  return {{"path", insertion["path"]}, {"text", insertion["text"]}};
}

Json RequestPlan(Run& run, const std::vector<Json*>& tools, const RuntimeFolder& folder) {
  Json spec = {{"app", run.manifest().AppOf(*tools.front())},
               {"runtimeIndex", folder.Index()},
               {"tools", Json::array()}};
  for (const Json* tool : tools) spec["tools"].push_back(*tool);
  run.workers().SetWorkspace(run.root(), TakeSnapshot(run).files.paths());
  const JobResult result =
      run.workers().RunOne({.kind = JobKind::kPlan, .spec = CompactJson(spec)});
  if (!result.failure.empty()) {
    throw Error("cannot plan the edits for {}: {}", IdOf(*tools.front()), result.failure);
  }
  return Json::parse(result.bytes);
}

/// Why we may not write to this path, or empty.
std::string ReasonToLeaveAlone(Run& run, const std::string& path) {
  if (IsUntouchable(run.manifest(), path)) {
    return fmt::format("{} held uncommitted work at the baseline, so it is left alone", path);
  }
  if (fs::weakly_canonical(run.root() / path) != run.root() / path) {
    return fmt::format("{} is reached through a symbolic link, so it is left alone", path);
  }
  return "";
}

std::string FindRefusal(Run& run, const Json& plan, std::vector<std::string> paths) {
  if (plan.contains("refusal")) return plan["refusal"];
  for (const char* list : {"markers", "start"}) {
    for (const Json& insertion : plan[list]) {
      if (!IsTrue(insertion, "present")) paths.push_back(insertion["path"]);
    }
  }
  for (const std::string& path : paths) {
    if (std::string reason = ReasonToLeaveAlone(run, path); !reason.empty()) return reason;
  }
  return "";
}

/// Tools share insertions, such as the marker on a menu's button. Each is made once.
void MakeInsertions(ChangeSet& changes, const std::vector<Json>& insertions, const Json& hashes) {
  using LastFirst = std::set<std::pair<std::size_t, std::string>, std::greater<>>;
  std::map<std::string, LastFirst> by_file;
  for (const Json& insertion : insertions) {
    if (IsTrue(insertion, "present")) continue;
    by_file[insertion["path"]].emplace(insertion["offset"], insertion["text"]);
  }
  for (const auto& [path, places] : by_file) {
    std::string content = changes.Content(path).value_or("");
    if (HashHex(content) != StringAt(hashes, path)) {
      throw Error("{} was changed while its edits were being planned. Run again", path);
    }
    for (const auto& [offset, text] : places) content.insert(offset, text);
    changes.Set(path, std::move(content));
  }
}

/// Of the markers that `tools` had before the batch.
void RemoveUnusedMarkers(Batch& batch, const Manifest& manifest, const std::vector<Json*>& tools) {
  auto key = [](const Json& edit) {
    return std::pair(StringAt(edit, "path"), std::string(Trim(StringAt(edit, "text"))));
  };
  std::set<std::pair<std::string, std::string>> used;
  for (const Json& tool : manifest.tools()) {
    auto planned = batch.edits.find(IdOf(tool));
    const Json& edits = planned != batch.edits.end() ? planned->second : Member(tool, "edits");
    for (const Json& edit : edits) used.insert(key(edit));
  }
  for (const Json* tool : tools) {
    for (const Json& edit : Member(*tool, "edits")) {
      const auto [path, marker] = key(edit);
      // A marker that has to stay is inert.
      if (marker.empty() || used.contains({path, marker}) || IsUntouchable(manifest, path))
        continue;
      if (const std::optional<std::string>& content = batch.changes.Content(path)) {
        batch.changes.Set(path, ReplaceAll(*content, StringAt(edit, "text"), ""));
      }
    }
  }
}

void AddGenerated(Batch& batch, const GeneratedFiles& files) {
  for (const auto& [path, text] : files) {
    batch.changes.Set(path, text);
    batch.generated.insert(path);
  }
}

/// Writes the tables of the areas of `tools` anew, and any that is missing.
void RegenerateTables(Batch& batch, const Manifest& manifest, const RuntimeFolder& folder,
                      const std::vector<Json*>& tools) {
  const Json& app = manifest.AppOf(*tools.front());
  std::vector<const Json*> exposed;
  for (const Json& tool : manifest.tools()) {
    auto edits = batch.edits.find(IdOf(tool));
    const bool wired = edits == batch.edits.end() ? IsWired(tool) && !NeedsWithdrawal(tool)
                                                  : edits->second.is_array();
    if (wired && &manifest.AppOf(tool) == &app) exposed.push_back(&tool);
  }
  GeneratedFiles tables = ToolTables(folder, exposed);
  GeneratedFiles changed = {{folder.Index(), tables[folder.Index()]}};
  for (const auto& table : tables) {
    if (!batch.changes.Content(table.first)) changed.insert(table);
  }
  for (const Json* tool : tools) {
    if (!batch.edits.contains(IdOf(*tool))) continue;
    const std::string path = folder.Table(StringAt(*tool, "area"));
    if (tables.contains(path)) {
      changed[path] = tables[path];
    } else {
      batch.changes.Set(path, std::nullopt);
    }
  }
  AddGenerated(batch, changed);
}

void AddOriginTrialNote(Batch& batch, Run& run, const Json& app, const RuntimeFolder& folder) {
  std::string readme = JoinPath(RootOf(app), "README.md");
  if (!fs::exists(run.root() / readme)) readme = "README.md";
  // A NUL byte means UTF-16, to which our text cannot be appended.
  if (!ReasonToLeaveAlone(run, readme).empty() || !batch.changes.Content(readme) ||
      batch.changes.Content(readme)->find('\0') != std::string::npos) {
    readme = folder.path + "/README.md";
  }

  const std::string old = batch.changes.Content(readme).value_or("");
  batch.setup_paths["originTrialNoted"].insert(readme);
  if (Contains(old, "Origin-Trial")) return;
  std::string note = OriginTrialNote();
  if (!old.empty()) note.insert(0, old.ends_with('\n') ? "\n" : "\n\n");
  if (Contains(old, "\r\n")) note = ReplaceAll(note, "\n", "\r\n");
  batch.changes.Set(readme, old + note);
  batch.setup_edits.push_back({{"path", readme}, {"text", note}});
}

void AddRuntime(Batch& batch, const Manifest& manifest, const RuntimeFolder& folder,
                const GeneratedFiles& starter) {
  GeneratedFiles files = VendoredRuntime(folder);
  files.insert(starter.begin(), starter.end());
  batch.setup_paths["runtimeVendored"].insert(folder.Index());
  for (const auto& file : files) batch.setup_paths["runtimeVendored"].insert(file.first);
  // Vendored once: from then on the copy is the repository's own.
  std::erase_if(files, [&](const auto& file) {
    return Member(manifest.pipeline(), "written").contains(file.first) &&
           batch.changes.Content(file.first);
  });
  AddGenerated(batch, files);
}

}  // namespace

Batch PlanAddition(Run& run, const std::vector<Json*>& tools) {
  const Manifest& manifest = run.manifest();
  const Json& app = manifest.AppOf(*tools.front());
  const RuntimeFolder folder = LocateRuntime(run.root(), manifest, app);
  const Json plans = RequestPlan(run, tools, folder);

  Batch batch(run.state());
  std::vector<Json> insertions;
  for (std::size_t i = 0; i < tools.size(); ++i) {
    const std::string id = IdOf(*tools[i]);
    const std::string table = folder.Table(StringAt(*tools[i], "area"));
    const Json& plan = plans["tools"].at(i);
    if (std::string refusal = FindRefusal(run, plan, {table, folder.Index()}); !refusal.empty()) {
      batch.refusals[id] = std::move(refusal);
      continue;
    }
    Json& edits = batch.edits[id] = Json::array({{{"path", table}}});
    for (const Json& marker : plan["markers"]) {
      insertions.push_back(marker);
      edits.push_back(RecordOf(marker));
    }
    // Only layout, which the audit disregards and a withdrawal leaves.
    insertions.insert(insertions.end(), plan["breaks"].begin(), plan["breaks"].end());
    for (const Json& start : plan["start"]) {
      insertions.push_back(start);
      batch.setup_edits.push_back(RecordOf(start));
      batch.setup_paths["runtimeStarted"].insert(StringAt(start, "path"));
    }
  }
  if (batch.edits.empty()) return batch;

  MakeInsertions(batch.changes, insertions, plans["hashes"]);
  AddRuntime(batch, manifest, folder, plans["newFiles"].get<GeneratedFiles>());
  AddOriginTrialNote(batch, run, app, folder);
  RemoveUnusedMarkers(batch, manifest, tools);
  RegenerateTables(batch, manifest, folder, tools);
  return batch;
}

Batch PlanWithdrawal(Run& run, const std::vector<Json*>& tools) {
  const Manifest& manifest = run.manifest();
  Batch batch(run.state());
  for (const Json* tool : tools) batch.edits[IdOf(*tool)] = nullptr;

  RemoveUnusedMarkers(batch, manifest, tools);
  RegenerateTables(batch, manifest,
                   LocateRuntime(run.root(), manifest, manifest.AppOf(*tools.front())), tools);
  return batch;
}

}  // namespace toolsweep
