#include "coordinator/phases/integrate/setup.h"

#include <algorithm>

#include "coordinator/phases/integrate/undo.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/transitions.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void SetGenerated(Batch& batch, const std::string& path, std::optional<std::string> text) {
  batch.changes.Set(path, std::move(text));
  batch.generated.insert(path);
}

/// Vendored once: from then on the copy is the repository's own.
void Vendor(Batch& batch, Json& runtime, const std::string& path, const std::string& text) {
  const std::vector<std::string> files = StringsAt(runtime, "files");
  if (std::count(files.begin(), files.end(), path) > 0 && batch.changes.Content(path)) return;
  AppendOnce(runtime["files"], path);
  SetGenerated(batch, path, text);
}

/// The README of the app, or else of the repository, if we can append to it.
std::optional<std::string> FindReadme(Batch& batch, Run& run, const Json& app) {
  for (const std::string& folder : {RootOf(app), std::string()}) {
    for (const char* name : {"README.md", "readme.md", "Readme.md"}) {
      const std::string path = JoinPath(folder, name);
      const fs::path file = run.root() / path;
      if (!fs::exists(file)) continue;
      // A NUL byte means UTF-16.
      const bool usable = fs::weakly_canonical(file) == file && fs::is_regular_file(file) &&
                          !IsUntouchable(run.manifest(), path) &&
                          batch.changes.Content(path).value_or("").find('\0') == std::string::npos;
      return usable ? std::optional(path) : std::nullopt;
    }
  }
  return std::nullopt;
}

void AddOriginTrialNote(Batch& batch, Run& run, const Json& app, Json& runtime) {
  const std::string readme =
      FindReadme(batch, run, app).value_or(FolderOfRuntime(runtime).path + "/README.md");
  runtime["note"] = readme;
  const std::optional<std::string> existing = batch.changes.Content(readme);
  const std::string old = existing.value_or("");
  if (Contains(old, "Origin-Trial")) return;
  std::string note = OriginTrialNote();
  if (!old.empty()) note.insert(0, old.ends_with('\n') ? "\n" : "\n\n");
  if (Contains(old, "\r\n")) note = ReplaceAll(note, "\n", "\r\n");
  batch.changes.Set(readme, old + note);
  Json edit = {{"path", readme},
               {"text", note},
               {"line", LineBeforeEdits(old, {}, old.size())},
               {"step", kOriginTrialNoted}};
  if (!existing) edit["created"] = true;
  batch.made[readme].push_back(edit);
  batch.setup_edits.push_back(std::move(edit));
}

/// Writes the tables that `tools` had or will have, and any that is missing.
void GenerateTables(Batch& batch, const RuntimeFolder& folder,
                    const std::vector<const Json*>& tools,
                    const std::vector<const Json*>& exposed) {
  std::set<std::string> stale = {folder.Index()};
  for (const Json* tool : tools) {
    for (const Json* edits : {&Member(*tool, "edits"), &batch.EditsOf(*tool)}) {
      for (const Json& edit : *edits) {
        if (IsTableEdit(edit)) stale.insert(StringAt(edit, "path"));
      }
    }
  }
  for (const auto& [path, text] : ToolTables(folder, exposed)) {
    if (stale.erase(path) > 0 || !batch.changes.Content(path)) SetGenerated(batch, path, text);
  }
  for (const std::string& path : stale) {
    if (IsWithin(path, folder.path + "/tools")) SetGenerated(batch, path, std::nullopt);
  }
}

void DeleteRuntime(Batch& batch, const Manifest& manifest, const Json& runtime) {
  std::vector<std::string> paths = StringsAt(runtime, "files");
  for (const Json& tool : manifest.tools()) {
    for (const Json& edit : Member(tool, "edits")) {
      if (IsTableEdit(edit) && batch.EditsOf(tool).is_null())
        paths.push_back(StringAt(edit, "path"));
    }
  }
  for (const std::string& path : paths) {
    // Whatever a manifest lists, only a file that says it is ours is deleted.
    if (IsWithin(path, FolderOfRuntime(runtime).path) &&
        Contains(batch.changes.Content(path).value_or(""), "toolsweep")) {
      SetGenerated(batch, path, std::nullopt);
    }
  }
}

/// Moves the setup edits of one step that are not `needed` to those that are going.
void ReleaseStep(Batch& batch, std::string_view step,
                 const std::function<bool(const Json&)>& needed,
                 const std::function<bool(const std::string&)>& may_edit) {
  std::erase_if(batch.setup_edits.get_ref<Json::array_t&>(), [&](const Json& edit) {
    const std::string path = StringAt(edit, "path");
    if (StringAt(edit, "step") != step || needed(edit) || !may_edit(path)) return false;
    const std::string content = batch.changes.Content(path).value_or("");
    if (!HoldsEdit(content, edit) && Contains(AsciiLower(content), "webmcp")) {
      batch.notes.push_back(fmt::format(
          "What toolsweep added to {} has been rewritten, so it stays, with all that it needs.",
          path));
      return false;
    }
    batch.going[path].push_back(edit);
    return true;
  });
}

std::set<std::pair<std::string, std::string>> PathsBySetupStep(const Json& edits,
                                                               const Json& runtimes) {
  std::set<std::pair<std::string, std::string>> paths;
  for (const Json& edit : edits) paths.emplace(StringAt(edit, "step"), StringAt(edit, "path"));
  for (const Json& runtime : runtimes) {
    for (const std::string& path : StringsAt(runtime, "files"))
      paths.emplace(kRuntimeVendored, path);
    paths.emplace(kOriginTrialNoted, StringAt(runtime, "note"));
  }
  return paths;
}

}  // namespace

Json NeedRuntimeStart(Batch& batch, const std::string& app, Json edit) {
  for (const Json& known : batch.setup_edits) {
    if (Member(known, "path") == edit["path"] && HoldsEdit(StringAt(known, "text"), edit)) {
      return ReferenceTo(known);
    }
  }
  edit["step"] = kRuntimeStarted;
  edit["app"] = app;
  batch.setup_edits.push_back(edit);
  return ReferenceTo(edit);
}

Json NeedStarterFile(Batch& batch, const std::string& app, const std::string& path,
                     const std::string& text) {
  if (IsWithin(path, FolderOfRuntime(batch.runtimes[app]).path)) {
    Vendor(batch, batch.runtimes[app], path, text);
    return nullptr;
  }
  const Json edit = {{"path", path}, {"text", text}, {"created", true}};
  if (!batch.changes.Content(path)) {
    batch.changes.Set(path, text);
    batch.made[path].push_back(edit);
  }
  return NeedRuntimeStart(batch, app, edit);
}

void ReleaseSetup(Batch& batch, const Manifest& manifest,
                  const std::function<bool(const std::string& path)>& may_edit) {
  std::set<std::string> apps_in_use;
  EditRecords references;
  for (const Json& tool : manifest.tools()) {
    if (batch.EditsOf(tool).is_array()) apps_in_use.insert(AppName(manifest.AppOf(tool)));
    for (const Json& edit : batch.EditsOf(tool)) {
      if (edit.contains("setup")) AppendOnce(references, edit);
    }
  }
  const auto is_referred_to = [&](const Json& edit) {
    return std::count(references.begin(), references.end(), ReferenceTo(edit)) > 0;
  };
  ReleaseStep(batch, kRuntimeStarted, is_referred_to, may_edit);

  for (const Json& edit : batch.setup_edits) apps_in_use.insert(StringAt(edit, "app"));
  const Json runtimes = batch.runtimes;
  for (const auto& runtime : runtimes.items()) {
    if (apps_in_use.contains(runtime.key())) continue;
    DeleteRuntime(batch, manifest, runtime.value());
    batch.runtimes.erase(runtime.key());
  }
  const auto notes_a_runtime = [&](const Json& edit) {
    return std::any_of(batch.runtimes.begin(), batch.runtimes.end(), [&](const Json& runtime) {
      return Member(runtime, "note") == Member(edit, "path");
    });
  };
  ReleaseStep(batch, kOriginTrialNoted, notes_a_runtime, may_edit);
}

void GenerateFiles(Batch& batch, Run& run, const std::vector<Json*>& tools) {
  const Manifest& manifest = run.manifest();
  std::map<const Json*, std::vector<const Json*>> exposed;
  for (const Json& tool : manifest.tools()) {
    const bool is_sound = batch.edits.contains(IdOf(tool)) || !NeedsWithdrawal(tool);
    if (batch.EditsOf(tool).is_array() && is_sound) exposed[&manifest.AppOf(tool)].push_back(&tool);
  }
  std::map<std::string, std::vector<const Json*>> changed;
  for (const Json* tool : tools) changed[AppName(manifest.AppOf(*tool))].push_back(tool);

  for (const auto& [name, members] : changed) {
    if (!batch.runtimes.contains(name)) continue;
    const Json& app = manifest.AppOf(*members.front());
    Json& runtime = batch.runtimes[name];
    const RuntimeFolder folder = FolderOfRuntime(runtime);
    GenerateTables(batch, folder, members, exposed[&app]);
    if (!batch.AddsTools()) continue;
    AppendOnce(runtime["files"], folder.Index());
    for (const auto& [path, text] : VendoredRuntime(folder, StringsAt(runtime, "typings"))) {
      Vendor(batch, runtime, path, text);
    }
    if (!runtime.contains("note")) AddOriginTrialNote(batch, run, app, runtime);
  }
}

void RecordSetup(Manifest& manifest, const Batch& batch) {
  Json& pipeline = manifest.pipeline();
  const Json old_edits = Member(pipeline, "setupEdits");
  const auto before = PathsBySetupStep(old_edits, Member(pipeline, "runtimes"));
  const auto after = PathsBySetupStep(batch.setup_edits, batch.runtimes);
  for (const auto& [step, path] : after) AppendOnce(pipeline["setup"][step], path);
  // The audit has to know what went, if the baseline is from a time when it was there.
  for (const auto& [step, path] : before) {
    if (after.contains({step, path}) || !pipeline["setup"][step].is_array()) continue;
    std::erase(pipeline["setup"][step].get_ref<Json::array_t&>(), Json(path));
    if (step == kRuntimeVendored) AppendOnce(pipeline["formerSetup"], {{"path", path}});
  }
  for (const Json& edit : old_edits) {
    if (std::count(batch.setup_edits.begin(), batch.setup_edits.end(), edit) == 0) {
      AppendOnce(pipeline["formerSetup"], edit);
    }
  }
  pipeline["setupEdits"] = batch.setup_edits;
  pipeline["runtimes"] = batch.runtimes;
}

}  // namespace toolsweep
