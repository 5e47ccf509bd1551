#include "coordinator/phases/integrate/batch.h"

#include <algorithm>

#include "coordinator/phases/baseline.h"
#include "coordinator/phases/integrate/setup.h"
#include "coordinator/phases/integrate/undo.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/security.h"
#include "shards/tool_kind.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Turns a worker's plan into records of the manifest, and makes its insertions.
class Addition {
 public:
  Addition(Batch& batch, const Manifest& manifest, const Json& plan)
      : batch_(batch), manifest_(manifest), plan_(plan), earlier_(batch.Staying(manifest)) {
    for (const auto& file : plan["files"].items()) files_.emplace(file.key(), &file.value());
  }

  void AddTool(const Json& tool, const Json& planned) {
    if (planned.contains("refusal")) {
      batch_.refusals[IdOf(tool)] = planned["refusal"];
      return;
    }
    const std::string app = AppName(manifest_.AppOf(tool));
    if (!batch_.runtimes.contains(app)) batch_.runtimes[app] = Member(plan_["runtimes"], app);
    const RuntimeFolder folder = FolderOfRuntime(batch_.runtimes[app]);
    Json edits = Json::array();
    if (!IsDeclarative(tool)) edits.push_back({{"path", folder.Table(StringAt(tool, "area"))}});
    for (const Json& marker : planned["markers"]) edits.push_back(RecordOf(marker));
    for (const Json& edit : Member(tool, "edits")) {
      // A fixer's marker, of which analysis knows nothing.
      if (edit.contains("by") && Contains(CompactJson(Member(tool, "drive")), MarkerOf(edit))) {
        edits.push_back(edit);
      }
    }
    for (const Json& start : planned["start"]) {
      edits.push_back(NeedRuntimeStart(batch_, app, RecordOf(start)));
    }
    for (const auto& file : planned["newFiles"].items()) {
      const Json reference = NeedStarterFile(batch_, app, file.key(), file.value());
      if (!reference.is_null()) edits.push_back(reference);
    }
    batch_.edits[IdOf(tool)] = std::move(edits);
  }

  void MakeInsertions() {
    for (const auto& file : plan_["files"].items()) {
      const Json& insertions = file.value()["insertions"];
      if (insertions.empty()) continue;
      std::string content = batch_.changes.Content(file.key()).value_or("");
      for (auto one = insertions.rbegin(); one != insertions.rend(); ++one) {
        content.insert(one->at(0).get<std::size_t>(), one->at(1).get<std::string>());
      }
      batch_.changes.Set(file.key(), std::move(content));
    }
  }

 private:
  Json RecordOf(const Json& insertion) {
    const std::string path = insertion["path"];
    Json record = {{"path", path}, {"text", insertion["text"]}};
    EditRecords earlier = earlier_[path];
    if (IsTrue(insertion, "present")) earlier.push_back(record);
    record["line"] = LineBeforeEdits(batch_.changes.Content(path).value_or(""), earlier,
                                     insertion["offset"].get<std::size_t>());
    const Json& above = Member(Member(*files_.at(path), "above"), insertion["offset"].dump());
    if (above.is_string()) record["above"] = above;
    for (const Json& other : earlier) {
      const bool shares_line =
          Join(StringsAt(other, "line"), "") == Join(StringsAt(record, "line"), "");
      if (other.contains("above") && shares_line) record["above"] = other["above"];
    }
    if (!IsTrue(insertion, "present")) AppendOnce(batch_.made[path], record);
    return record;
  }

  Batch& batch_;
  const Manifest& manifest_;
  const Json& plan_;
  std::map<std::string, const Json*> files_;
  std::map<std::string, EditRecords> earlier_;
};

/// Text with a marker's name in it serves every tool that lists it. Other text, such as a form's
/// `toolautosubmit`, is its tool's own.
bool HoldsMarker(const Json& edit) { return Contains(StringAt(edit, "text"), "data-mcp"); }

bool IsSameInsertion(const Json& a, const Json& b) {
  const std::string marker = MarkerOf(a);
  return Member(a, "path") == Member(b, "path") &&
         (marker.empty() ? Member(a, "text") == Member(b, "text") : marker == MarkerOf(b));
}

/// Notes those insertions of `tool` as going that nothing needs after the batch.
void ReleaseInsertions(Batch& batch, const Json& tool,
                       std::map<std::string, EditRecords>& staying) {
  const auto release = [&](const Json& edit, const auto& needed) {
    if (std::none_of(needed.begin(), needed.end(),
                     [&](const Json& other) { return IsSameInsertion(edit, other); })) {
      batch.going[StringAt(edit, "path")].push_back(edit);
    }
  };
  for (const Json& edit : Member(tool, "edits")) {
    if (HoldsMarker(edit)) {
      release(edit, staying[StringAt(edit, "path")]);
    } else if (edit.contains("text")) {
      release(edit, batch.EditsOf(tool));
    }
  }
  // An earlier withdrawal may have had to leave a marker. Other text may now be someone's own.
  for (const Json& edit : Member(tool, "formerEdits")) {
    if (HoldsMarker(edit)) release(edit, staying[StringAt(edit, "path")]);
  }
}

void TakeOutUnneeded(Batch& batch, const Manifest& manifest, const std::vector<Json*>& tools,
                     bool by_name) {
  const auto may_edit = [&](const std::string& path) {
    return by_name || !IsUntouchable(manifest, path);
  };
  std::map<std::string, EditRecords> staying = batch.Staying(manifest);
  for (const Json* tool : tools) ReleaseInsertions(batch, *tool, staying);
  // A marker that has to stay is inert.
  std::erase_if(batch.going, [&](const auto& file) { return !may_edit(file.first); });
  ReleaseSetup(batch, manifest, may_edit);

  staying = batch.Staying(manifest);
  for (const auto& [path, going] : batch.going) {
    batch.changes.Set(path, WithoutEdits(batch.changes.Content(path), going, staying[path]));
  }
}

}  // namespace

Batch::Batch(Run& run)
    : changes(run.state()),
      setup_edits(Member(run.manifest().pipeline(), "setupEdits")),
      runtimes(Member(run.manifest().pipeline(), "runtimes")) {
  if (!setup_edits.is_array()) setup_edits = Json::array();
  if (!runtimes.is_object()) runtimes = Json::object();
}

bool Batch::AddsTools() const {
  return std::any_of(edits.begin(), edits.end(),
                     [](const auto& tool) { return tool.second.is_array(); });
}

const Json& Batch::EditsOf(const Json& tool) const {
  const auto planned = edits.find(IdOf(tool));
  return planned != edits.end() ? planned->second : Member(tool, "edits");
}

std::map<std::string, EditRecords> Batch::Staying(const Manifest& manifest) const {
  std::map<std::string, EditRecords> by_path;
  const auto add = [&](const Json& records) {
    for (const Json& edit : records) {
      if (edit.contains("text")) by_path[StringAt(edit, "path")].push_back(edit);
    }
  };
  for (const Json& tool : manifest.tools()) add(EditsOf(tool));
  add(setup_edits);
  return by_path;
}

EditRecords RecordedInsertions(Run& run, const std::string& path) {
  return Batch(run).Staying(run.manifest())[path];
}

Json BatchPlanner::RequestPlan(const std::vector<Json*>& tools) {
  const Manifest& manifest = run_.manifest();
  Json spec = {{"apps", Json::object()},
               {"runtimes", Member(manifest.pipeline(), "runtimes")},
               {"untouchable", Member(manifest.pipeline(), "baselineDirty")},
               {"tools", Json::array()}};
  for (const Json* tool : tools) {
    const Json& app = manifest.AppOf(*tool);
    if (!spec["apps"].contains(AppName(app))) spec["apps"][AppName(app)] = app;
    spec["tools"].push_back({{"app", AppName(app)}, {"tool", *tool}});
  }

  WorkerPool& workers = run_.workers();
  if (!listed_files_) {
    Snapshot snapshot = TakeSnapshot(run_);
    listed_files_ = snapshot.files.paths();
    submodules_ = std::move(snapshot.submodules);
  }
  spec["submodules"] = submodules_;
  std::vector<std::string>& files = *listed_files_;
  for (const auto& file : Member(manifest.pipeline(), "written").items()) {
    const auto place = std::ranges::lower_bound(files, file.key());
    if (place != files.end() && *place == file.key()) continue;
    if (fs::exists(PathInside(run_.root(), file.key()))) files.insert(place, file.key());
  }
  workers.SetWorkspace(run_.root(), files);
  Job job{.kind = JobKind::kPlan, .spec = CompactJson(spec)};
  job.time_limit += std::chrono::seconds(tools.size());
  const JobResult result = workers.RunOne(std::move(job));
  if (!result.failure.empty()) {
    throw Error("cannot plan the edits for {}: {}", IdOf(*tools.front()), result.failure);
  }
  return ParseJson(result.bytes, "a worker's plan");
}

Batch BatchPlanner::PlanAdditions(const std::vector<Json*>& tools) {
  Batch batch(run_);
  if (tools.empty()) return batch;
  const Json plan = RequestPlan(tools);
  for (const auto& file : plan["files"].items()) {
    if (HashHex(batch.changes.Content(file.key()).value_or("")) != StringAt(file.value(), "hash")) {
      throw StalePlan(file.key());
    }
  }
  Addition addition(batch, run_.manifest(), plan);
  for (std::size_t i = 0; i < tools.size(); ++i) addition.AddTool(*tools[i], plan["tools"].at(i));
  addition.MakeInsertions();
  return batch;
}

Batch BatchPlanner::Plan(const BatchRequest& request) {
  const Manifest& manifest = run_.manifest();
  std::map<std::string, std::string> unsafe;
  std::vector<Json*> tools = request.adding;
  std::erase_if(tools, [&](const Json* tool) {
    const std::vector<std::string> findings = SecurityFindings(manifest, *tool);
    if (!findings.empty()) unsafe[IdOf(*tool)] = Join(findings, "; ");
    return !findings.empty();
  });
  Batch batch = PlanAdditions(tools);
  batch.refusals.merge(unsafe);

  std::erase_if(tools, [&](const Json* tool) { return !batch.edits.contains(IdOf(*tool)); });
  for (Json* tool : request.withdrawing) {
    batch.edits[IdOf(*tool)] = nullptr;
    tools.push_back(tool);
  }
  if (tools.empty()) return batch;
  TakeOutUnneeded(batch, manifest, tools, request.by_name);
  GenerateFiles(batch, run_, tools);
  return batch;
}

}  // namespace toolsweep
