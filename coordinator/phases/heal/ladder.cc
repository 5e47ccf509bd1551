#include "coordinator/phases/heal/ladder.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "coordinator/phases/heal/brief.h"
#include "coordinator/phases/roles/sign_in.h"
#include "coordinator/phases/verify/verdict.h"
#include "shards/roles.h"
#include "shards/tool_kind.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kTimeToSearch{10};
constexpr int kSettleMs = 5000;
constexpr int kPatienceStepMs = 1000;

/// The runtime gave up before the app had reacted, which would look like one of these.
bool MayBeHaste(const Json& failure) {
  using enum Diagnosis;
  return IsAnyOf(failure, {kWayBarred, kNoAnswer, kWrongAnswer, kNoEffect, kNoWrite});
}

/// So would one of these, or of those, if it was the verifier that gave up too soon.
bool MayBeImpatience(const Json& failure) {
  using enum Diagnosis;
  return MayBeHaste(failure) || IsAnyOf(failure, {kControlMissing, kControlHidden, kNotRegistered,
                                                  kLostOnReturn, kWriteNotKept, kCleanupFailed});
}

/// A gated action is not rehearsed even once its gate is lifted: a rehearsal presses its button.
bool CanRehearse(const Json& tool) {
  return Member(tool, "drive").is_object() && StringAt(tool, "gate").empty() &&
         Member(Member(tool, "failure"), "url").is_string();
}

bool AnotherDriveMayHelp(const Json& tool) {
  const DiagnosisInfo* info = FindDiagnosis(StringAt(Member(tool, "failure"), "diagnosis"));
  return IsWired(tool) && !IsDeclarative(tool) && info != nullptr &&
         info->blame == Blame::kIntegration;
}

bool WasRefusedAsAStranger(const Json& failure) {
  static const RE2 unauthorised(R"(\b40[13]\b)");
  return RE2::PartialMatch(StringAt(failure, "detail"), unauthorised);
}

/// Analysis takes a page that no guard covers for a visitor's, but its controls may not be.
bool ASessionMayHelp(const Json& tool) {
  const Json& failure = Member(tool, "failure");
  return AuthOf(tool) == std::vector<std::string>{"none"} &&
         (StringAt(failure, "blame") == "integration" || WasRefusedAsAStranger(failure));
}

/// A marker is one element in the source. Any other selector could match a control on a page that
/// no rehearsal has seen, so it holds only on the one that has.
Json Confined(Json drive, const Json& before, const Json& page) {
  std::vector<std::string> selectors = StringsAt(drive, "open");
  for (const char* key : {"control", "submit", "read"}) selectors.push_back(StringAt(drive, key));
  const std::string known = CompactJson(before);
  const bool needs_page = std::ranges::any_of(selectors, [&](const std::string& selector) {
    static const RE2 markers_only(R"((\[data-mcp-[\w-]+\])*)");
    return !RE2::FullMatch(selector, markers_only) && !Contains(known, CompactJson(selector));
  });
  if (before.contains("page")) drive["page"] = before["page"];
  if (needs_page && page.is_string()) drive["page"] = page;
  return drive;
}

/// What browsers have said about one tool.
struct RehearsalResults {
  Json as_failed;  ///< The search, as the role that it failed for.
  bool works_signed_in = false;
};

std::optional<Repair> ChooseRepair(Json& tool, const RehearsalResults& seen) {
  const Json& failure = Member(tool, "failure");
  const bool works = IsTrue(seen.as_failed, "works");
  if (seen.works_signed_in && (!works || WasRefusedAsAStranger(failure))) {
    return Repair{
        &tool, "session", "It works only for someone who is signed in.", {{"auth", "session"}}};
  }
  if (const Json& found = Member(seen.as_failed, "repair"); found.is_object()) {
    return Repair{
        &tool,
        StringAt(found, "kind"),
        StringAt(found, "what"),
        {{"drive", Confined(found["drive"], tool["drive"], Member(seen.as_failed, "page"))}}};
  }
  if (!works || !AnotherDriveMayHelp(tool) || !MayBeHaste(failure) ||
      tool["drive"].contains("settleMs")) {
    return std::nullopt;
  }
  Json drive = tool["drive"];
  drive["settleMs"] = kSettleMs;
  return Repair{&tool,
                "settle",
                fmt::format("It waits up to {} s longer for the app to react.", kSettleMs / 1000),
                {{"drive", drive}}};
}

std::string Predicament(const Json& tool) {
  return Fingerprint(tool, "drive") + Fingerprint(tool, "auth") +
         StringAt(Member(tool, "failure"), "diagnosis");
}

}  // namespace

std::map<const Json*, LadderFinding> Ladder::Search(const std::vector<AppWork>& work) {
  struct Question {
    Json* tool;
    bool is_search;
  };
  std::vector<Question> questions;
  std::vector<Job> jobs;
  for (const AppWork& one : work) {
    for (Json* tool : one.tools) {
      if (!CanRehearse(*tool) || searched_in_vain_[tool] == Predicament(*tool)) continue;
      const bool may_help = AnotherDriveMayHelp(*tool);
      const std::vector<std::string> roles =
          ASessionMayHelp(*tool) ? RolesWithLogin(*one.app) : std::vector<std::string>();
      if (!may_help && roles.empty()) continue;
      const Json spec = {{"tool", AsChecked(*tool)}, {"search", may_help}, {"tried", tried_[tool]}};
      questions.push_back({tool, true});
      jobs.push_back(RehearsalJob(*tool, StringAt((*tool)["failure"], "role"), spec));
      for (const std::string& role : roles) {
        questions.push_back({tool, false});
        jobs.push_back(RehearsalJob(*tool, role, {{"tool", AsChecked(*tool)}}));
      }
    }
  }

  std::map<Json*, RehearsalResults> rehearsed;
  run_.workers().Run(std::move(jobs), [&](JobResult& result) {
    const auto& [tool, is_search] = questions[result.index];
    if (is_search) rehearsed[tool].as_failed = AnswerOfBrowserJob(result);
    if (!is_search) rehearsed[tool].works_signed_in |= IsTrue(AnswerOfBrowserJob(result), "works");
  });

  std::map<const Json*, LadderFinding> findings;
  for (const auto& [tool, seen] : rehearsed) {
    const LadderFinding& finding =
        findings[tool] = {ChooseRepair(*tool, seen), IsTrue(seen.as_failed, "lacksRuntime")};
    if (!finding.repair) {
      searched_in_vain_[tool] = Predicament(*tool);
    } else if (finding.repair->values.contains("drive")) {
      tried_[tool].push_back((*tool)["drive"]);
      tried_[tool].push_back(finding.repair->values["drive"]);
    }
  }
  return findings;
}

Objection Ladder::Vet(Repair& repair) {
  Json repaired = AsChecked(*repair.tool);
  Json values = repair.values;
  SwapValues(repaired, values);
  if (!CanRehearse(*repair.tool)) return "its drive cannot be rehearsed, so it may not change";
  const Json shard = AnswerOfBrowserJob(run_.workers().RunOne(RehearsalJob(
      *repair.tool, StringAt(Member(*repair.tool, "failure"), "role"), {{"tool", repaired}})));
  Json& drive = repair.values["drive"];
  drive = Confined(drive, Member(*repair.tool, "drive"), Member(shard, "page"));
  if (IsTrue(shard, "works")) return std::nullopt;
  return "in a rehearsal, " + StringAt(shard, "fault", StringAt(shard, "blocker"));
}

Job Ladder::RehearsalJob(const Json& tool, const std::string& role, Json spec) {
  spec["task"] = "repair";
  spec["place"] = Member(Member(tool, "failure"), "url");
  spec["brief"] = BriefFor(run_.manifest(), tool);
  Job job = apps_.Get(run_.manifest().AppOf(tool))
                .BrowserJob(role, StringAt(tool, "route"), std::move(spec));
  job.label = "repairing " + IdOf(tool);
  job.time_limit = kTimeToSearch;
  return job;
}

Repair AnotherTry(Json& tool) {
  if (!MayBeImpatience(Member(tool, "failure")))
    return {&tool, "retry", "Verified again, unchanged."};
  const Json& before = Member(tool, "patienceMs");
  const int patience = (before.is_number_integer() ? before.get<int>() : 0) + kPatienceStepMs;
  return {&tool,
          "patience",
          fmt::format("Verified again, waiting up to {} s longer.", patience / 1000),
          {{"patienceMs", patience}}};
}

}  // namespace toolsweep
