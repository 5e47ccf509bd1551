#include "coordinator/review/inspector.h"

#include <algorithm>
#include <set>

#include "coordinator/phases/baseline.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/batch.h"
#include "coordinator/phases/repository.h"
#include "support/diff.h"
#include "support/packages.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr int kLinesBefore = 1;
constexpr int kLinesAfter = 2;
constexpr std::size_t kMaxExcerptLineBytes = 240;

/// Puts a tool's entry back as it was when it goes out of scope.
class Rehearsal {
 public:
  explicit Rehearsal(Json& tool) : tool_(tool), before_(tool) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() { tool_ = std::move(before_); }

 private:
  Json& tool_;
  Json before_;
};

}  // namespace

Inspector::Inspector(fs::path root, fs::path program, ExplainTool explain)
    : options_{.root = std::move(root), .program = std::move(program), .dry_run = true},
      explain_(std::move(explain)) {}

Json& Inspector::OwnCopyOf(const Edition& edition, const std::string& id) {
  if (!run_) run_.emplace(options_, static_cast<Progress&>(*this));
  if (copied_ < edition.listed_since) files_.reset();
  if (std::exchange(copied_, edition.number) != edition.number) run_->manifest() = edition.manifest;
  return ToolNamed(run_->manifest(), id);
}

Json Inspector::Excerpt(const std::string& place) {
  if (!files_) files_.emplace(SnapshotOf(run_->root(), run_->git()).files);
  const std::string file = FileOfSource(place);
  const std::string text = ReadHint(*files_, file);
  const int line = LineOfSource(place);
  const int first = std::max(1, line - kLinesBefore);
  Json lines = Json::array();
  std::size_t begin = 0;
  for (int number = 1; line > 0 && number - kLinesAfter <= line && begin < text.size(); ++number) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    if (number >= first)
      lines.push_back(Shorten(text.substr(begin, end - begin), kMaxExcerptLineBytes));
    begin = end + 1;
  }
  return {{"file", file}, {"line", line}, {"firstLine", first}, {"lines", std::move(lines)}};
}

Json Inspector::Chain(const Edition& edition, const std::string& id) {
  const std::lock_guard lock(mutex_);
  const std::vector<std::string> recorded = StringsAt(OwnCopyOf(edition, id), "source");
  const Json verdict = explain_(run_->manifest(), id).at("verdicts").at(0);
  Json legs = Json::array();
  const auto add_leg = [&](const std::string& title, const Json& steps) {
    Json excerpts = Json::array();
    for (const Json& step : steps)
      excerpts.push_back(
          Excerpt(step.is_string() ? step.get<std::string>() : StringAt(step, "at")));
    legs.push_back({{"title", title}, {"steps", std::move(excerpts)}});
  };
  if (verdict.contains("control")) {
    add_leg("The element", verdict["control"]);
  } else {
    add_leg("Its recorded source", recorded);
  }
  for (const Json& effect : Member(verdict, "effects"))
    add_leg("It " + StringAt(effect, "effect"), Member(effect, "steps"));
  return {{"note", StringAt(verdict, "note")}, {"legs", std::move(legs)}};
}

Json Inspector::Patch(const Edition& edition, const std::string& id, bool fill_only) {
  const std::lock_guard lock(mutex_);
  Json& tool = OwnCopyOf(edition, id);
  if (IsWiredByOthers(tool)) {
    return {{"inCode", true},
            {"refusal", "someone else put it into the code, and did not record how"},
            {"files", Json::array()}};
  }
  UpdateBaseline(*run_);
  const Rehearsal rehearsal(tool);
  // What is in the code already is shown as the reverse of taking it out.
  const bool in_code = IsWired(tool);
  BatchRequest request{.by_name = in_code};
  (in_code ? request.withdrawing : request.adding).push_back(&tool);
  SetStatus(tool, Status::kApproved);
  if (fill_only || StaysFillOnly(run_->manifest(), tool)) tool["fillOnly"] = true;
  Batch batch = BatchPlanner(*run_).Plan(request);

  std::set<std::string> own;
  for (const Json& edit : in_code ? Member(tool, "edits") : batch.EditsOf(tool)) {
    if (!edit.contains("setup")) own.insert(StringAt(edit, "path"));
  }
  Json files = Json::array();
  for (const std::string& path : batch.changes.Paths()) {
    const std::optional<std::string> now = ReadFileIfExists(PathInside(run_->root(), path));
    const std::optional<std::string>& then = batch.changes.Content(path);
    files.push_back(
        {{"path", path},
         {"setup", !own.contains(path)},
         {"generated", batch.generated.contains(path)},
         {"diff", in_code ? UnifiedDiff(path, then, now) : UnifiedDiff(path, now, then)}});
  }
  return {{"inCode", in_code}, {"refusal", batch.refusals[id]}, {"files", std::move(files)}};
}

}  // namespace toolsweep
