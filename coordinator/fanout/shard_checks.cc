#include "coordinator/fanout/shard_checks.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "shards/merge.h"
#include "shards/state_dir.h"
#include "shards/tool.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/premise.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void RequireFileOfRun(const FileIndex& files, const std::string& path) {
  if (!files.Contains(path)) throw Error("{} is not a file of this run", Shorten(path, 200));
}

void CheckPremises(const Json& shard, const FileIndex& files) {
  const std::vector<std::string> premises = StringsAt(shard, "premises");
  for (const std::string& text : premises) {
    const Premise premise = ParsePremise(text);
    const auto is_beyond = [&](FilePlace place) { return place > files.paths().size(); };
    if (!std::ranges::is_sorted(premise.bounds) || std::ranges::any_of(premise.bounds, is_beyond) ||
        (!premise.answers.empty() && premise.answers.rbegin()->first >= files.paths().size()))
      throw Error("a premise names no file of this run");
  }
  for (const Json& result : Member(shard, "results")) {
    for (const Json& place : Member(result, "premises")) {
      if (place.get<std::size_t>() >= premises.size()) throw Error("a premise is missing");
    }
  }
}

void CheckSurveyShard(const Json& shard, const FileIndex& files) {
  CheckPremises(shard, files);
  for (const Json& result : Member(shard, "results")) {
    for (const Json& file : Member(Member(result, "value"), "files")) {
      RequireFileOfRun(files, StringAt(file, "path"));
    }
  }
}

void CheckFoundTool(const Json& tool, const std::set<std::string>& own, const FileIndex& files) {
  const Status allowed = IsGated(tool) ? Status::kRejected : Status::kDiscovered;
  if (StatusOf(tool) != allowed || !Member(tool, "approval").is_null()) {
    throw Error("it gives {} a status or an approval", IdOf(tool));
  }
  if (!own.contains(OwnFile(tool))) throw Error("{} is in no file of this job", IdOf(tool));
  for (const std::string& source : StringsAt(tool, "source")) {
    RequireFileOfRun(files, FileOfSource(source));
  }
}

void CheckInventoryShard(const Json& shard, const Json& spec, const FileIndex& files) {
  std::set<std::string> own;
  for (const Json& file : Member(spec, "files")) own.insert(StringAt(file, "path"));
  const Json& results = Member(shard, "results");
  if (results.size() != own.size()) throw Error("it does not have one result for each file");
  CheckPremises(shard, files);
  for (const Json& result : results) {
    CheckShard(ComposeShard("", std::vector<Json>(1, Member(result, "value"))), "");
    for (const Json& tool : Member(Member(result, "value"), "tools")) {
      CheckFoundTool(tool, own, files);
    }
  }
}

/// Whatever a plan writes is built into an app, so it must lie in one, be a file of its tools, or
/// be a component of a package: a shared dialog or menu takes markers too.
class PlanTerritory {
 public:
  PlanTerritory(const Json& spec, const FileIndex& files) : spec_(spec), files_(files) {
    for (const Json& wanted : Member(spec, "tools")) {
      for (const std::string& source : StringsAt(Member(wanted, "tool"), "source")) {
        tool_files_.insert(FileOfSource(source));
      }
    }
  }

  void RequireInApp(const std::string& path) const {
    const Json& apps = Member(spec_, "apps");
    const bool in_app = std::any_of(apps.begin(), apps.end(), [&](const Json& app) {
      return IsWithin(path, StringAt(app, "root", "."));
    });
    if (!in_app || !IsPlain(path)) Refuse(path);
  }

  void RequireEditable(const std::string& path) const {
    RequireFileOfRun(files_, path);
    static const RE2 component(R"((?:[^./][^/]*/)*[^./][^/]*\.(?:[jt]sx?|vue|svelte|astro|html))");
    if (!tool_files_.contains(path) && !RE2::FullMatch(path, component)) RequireInApp(path);
  }

  [[noreturn]] static void Refuse(const std::string& path) {
    throw Error("it would write {}, which is not this job's", Shorten(path, 200));
  }

  /// Spelled in the one way that the other checks rely on, and not part of our own state.
  static bool IsPlain(const std::string& path) {
    return IsRepositoryPath(path) && JoinPath("", path) == path && !IsWithin(path, kStateFolder);
  }

 private:
  const Json& spec_;
  const FileIndex& files_;
  std::set<std::string> tool_files_;
};

void CheckPlannedRuntime(const Json& runtime, const PlanTerritory& territory) {
  territory.RequireInApp(StringAt(runtime, "folder"));
  const std::string extension = StringAt(runtime, "extension");
  if (extension != ".ts" && extension != ".js") PlanTerritory::Refuse("index" + extension);
  const std::string ignore = StringAt(runtime, "formatIgnore", ".prettierignore");
  if (BaseName(ignore) != ".prettierignore" || !PlanTerritory::IsPlain(ignore)) {
    PlanTerritory::Refuse(ignore);
  }
  for (const std::string& typing : StringsAt(runtime, "typings")) {
    if (Contains(typing, "/")) PlanTerritory::Refuse(typing);
  }
}

void CheckPlanShard(const Json& shard, const Json& spec, const FileIndex& files) {
  const PlanTerritory territory(spec, files);
  if (Member(shard, "tools").size() != Member(spec, "tools").size()) {
    throw Error("it plans for other tools than were asked for");
  }
  for (const auto& file : Member(shard, "files").items()) territory.RequireEditable(file.key());
  for (const Json& tool : Member(shard, "tools")) {
    for (const char* list : {"markers", "start"}) {
      for (const Json& edit : Member(tool, list)) territory.RequireEditable(StringAt(edit, "path"));
    }
    for (const auto& file : Member(tool, "newFiles").items()) territory.RequireInApp(file.key());
  }
  for (const auto& runtime : Member(shard, "runtimes").items()) {
    if (runtime.value() == Member(Member(spec, "runtimes"), runtime.key())) continue;
    CheckPlannedRuntime(runtime.value(), territory);
  }
}

void CheckVerifyShard(const Json& shard, const Json& spec) {
  std::set<std::string> own;
  for (const Json& entry : Member(spec, "tools")) own.insert(IdOf(Member(entry, "tool")));
  for (const Json& result : Member(shard, "results")) {
    if (!own.contains(IdOf(result))) throw Error("{} is no tool of this job", IdOf(result));
  }
}

}  // namespace

void CheckRemoteShard(const Job& job, std::string_view bytes, const FileIndex& files) {
  const Json shard = ParseJson(bytes, "the shard");
  if (!shard.is_object()) throw Error("it is not a JSON object");
  const Json spec = ParseJson(job.spec, "the job");
  switch (job.kind) {
    case JobKind::kSurvey:
      return CheckSurveyShard(shard, files);
    case JobKind::kInventory:
      return CheckInventoryShard(shard, spec, files);
    case JobKind::kPlan:
      return CheckPlanShard(shard, spec, files);
    case JobKind::kVerify:
      return CheckVerifyShard(shard, spec);
    case JobKind::kParseAhead:
      return;
  }
}

}  // namespace toolsweep
