#include "coordinator/phases/audit/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "coordinator/phases/audit/markdown.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/summary.h"
#include "support/embedded.h"
#include "support/text.h"

namespace toolsweep {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string RoleName(const Json& role) {
  return role.is_string() ? role.get<std::string>() : "signed out";
}

std::string Evidence(const Json& tool) {
  const Json& evidence = Member(tool, "verifiedAgainst");
  std::vector<std::string> parts;
  for (const Json& pass : Member(evidence, "passes")) {
    parts.push_back(fmt::format("{}: {}", RoleName(Member(pass, "role")),
                                Join(StringsAt(pass, "checks"), ", ")));
  }
  for (const Json& role : Member(evidence, "absentFor"))
    parts.push_back(RoleName(role) + ": absent");
  return Join(parts, "; ");
}

std::string Effects(const Json& tool) {
  std::vector<std::string> effects;
  for (const Json& effect : Member(tool, "effects")) {
    const std::string what = fmt::format("{} {}{}", StringAt(effect, "method"),
                                         StringAt(effect, "path"), StringAt(effect, "call"));
    effects.emplace_back(Trim(what).empty() ? StringAt(effect, "kind") : Trim(what));
  }
  return Join(effects, ", ");
}

void AddCoverage(Markdown& report, const Manifest& manifest) {
  std::map<std::string, std::map<Status, int>> counts;
  for (const Json& tool : manifest.tools()) ++counts[StringAt(tool, "area")][StatusOf(tool)];
  std::map<std::string, std::size_t> without_tool;
  for (const Json& entry : Member(manifest.document(), "routeCoverage")) {
    without_tool[StringAt(entry, "area")] = Member(entry, "withoutTool").size();
  }
  Rows rows;
  for (const Json& area : manifest.areas()) {
    std::map<Status, int>& count = counts[IdOf(area)];
    const int open = count[Status::kDiscovered] + count[Status::kApproved] +
                     count[Status::kIntegrated] + count[Status::kFailed];
    rows.push_back(
        {IdOf(area), AppName(manifest.AppOfArea(area)), std::to_string(count[Status::kVerified]),
         std::to_string(count[Status::kSkipped]), std::to_string(count[Status::kRejected]),
         std::to_string(open), std::to_string(without_tool[IdOf(area)])});
  }
  report.Section("Coverage by area");
  report.Table(
      {"Area", "App", "Verified", "Skipped", "Rejected", "Open", "Controls without a tool"}, rows);

  Rows unread;
  for (const Json* file : UnreadFiles(manifest)) {
    unread.push_back({StringAt(*file, "path"), StringAt(*file, "reason")});
  }
  if (!unread.empty()) report.Table({"File not read in full", "Why"}, unread);
}

void AddVerifiedTools(Markdown& report, const Manifest& manifest) {
  Rows rows;
  for (const Json& tool : manifest.tools()) {
    if (StatusOf(tool) != Status::kVerified) continue;
    rows.push_back({IdOf(tool), std::string(MutationName(MutationOf(tool))),
                    StringAt(tool, "route"), StringAt(tool, "description"), Evidence(tool)});
  }
  report.Section("Verified tools");
  report.Table({"Tool", "Effect", "Route", "Description", "Checks by role"}, rows);
}

/// A report can be asked for in any phase.
void AddOpenTools(Markdown& report, const Manifest& manifest) {
  Rows rows;
  for (const Json& tool : manifest.tools()) {
    if (StatusOf(tool) != Status::kIntegrated) continue;
    rows.push_back({IdOf(tool), std::string(MutationName(MutationOf(tool))),
                    StringAt(tool, "route"), StringAt(tool, "description")});
  }
  if (rows.empty()) return;
  report.Section("In the code, and not verified yet");
  report.Table({"Tool", "Effect", "Route", "Description"}, rows);
}

void AddWithheldTools(Markdown& report, const Manifest& manifest) {
  Rows rows;
  for (const Json& tool : manifest.tools()) {
    const Status status = StatusOf(tool);
    if (status != Status::kSkipped && status != Status::kRejected && status != Status::kFailed) {
      continue;
    }
    std::string reason = StringAt(Member(tool, "failure"), "detail", StringAt(tool, "notes"));
    if (status == Status::kRejected && !IsGated(tool)) reason.insert(0, "Rejected at the gate. ");
    rows.push_back({IdOf(tool), std::string(StatusName(status)),
                    IsWired(tool) ? "yes, unverified" : "no", reason});
  }
  report.Section("Skipped and rejected tools");
  report.Table({"Tool", "Status", "In the code", "Reason"}, rows);
}

std::string Protection(const Json& tool) {
  const Json& approval = Member(tool, "approval");
  std::vector<std::string> parts = {SubmitsByItself(tool) ? "submits by itself"
                                                          : "the last click is the user's"};
  if (approval.is_object()) {
    parts.push_back(
        fmt::format("approved {}: {}", StringAt(approval, "at"), StringAt(approval, "note")));
  }
  if (approval.contains("liftedGate")) {
    parts.push_back(fmt::format("{} gate lifted: {}", StringAt(tool, "gate"),
                                StringAt(approval, "liftedGate")));
  }
  return Join(parts, "; ");
}

void AddSecurityNotes(Markdown& report, const Manifest& manifest) {
  Rows mutating;
  Rows production;
  Rows left_behind;
  for (const Json& tool : manifest.tools()) {
    if (!IsAccepted(tool) || MutationOf(tool) == Mutation::kNone) continue;
    mutating.push_back({IdOf(tool), std::string(MutationName(MutationOf(tool))), Effects(tool),
                        Join(AuthOf(tool), ", "), Protection(tool)});

    for (const Json& pass : Member(Member(tool, "verifiedAgainst"), "passes")) {
      const std::string data = StringAt(pass, "leftBehind");
      if (!data.empty()) left_behind.push_back({IdOf(tool), RoleName(Member(pass, "role")), data});
    }
  }
  for (const Json& effect : Member(manifest.pipeline(), "productionEffects")) {
    production.push_back({StringAt(effect, "tool"), StringAt(effect, "effect"),
                          StringAt(effect, "at"), StringAt(effect, "sent")});
  }
  for (const Json& tool : manifest.tools()) {
    const bool listed = std::any_of(production.begin(), production.end(),
                                    [&](const auto& row) { return row.front() == IdOf(tool); });
    if (!listed && !ProductionEffect(tool).empty())
      production.push_back({IdOf(tool), ProductionEffect(tool), "", "not by toolsweep"});
  }
  report.Section("Security notes");
  report.Prose(
      "A tool that toolsweep added operates the app's own controls and is registered only while "
      "they are usable, so the app's validation and the server's permissions apply as they do to "
      "a person. These tools change state:");
  report.Table({"Tool", "Effect", "Reaches", "Offered to", "Protection"}, mutating);
  report.Prose(
      "The audit holds every tool in the code against a checklist: no secrets, no new endpoints, "
      "no parameter that its form does not ask for, honest hints. What fails it is flagged below.");
  report.Prose("Effects on production that verification was allowed to cause:");
  report.Table({"Tool", "Effect", "Date", "Sent"}, production);
  if (!left_behind.empty()) report.Table({"Tool", "Role", "Test data left behind"}, left_behind);
}

void AddAudit(Markdown& report, const Manifest& manifest) {
  const Json& audit = Member(manifest.pipeline(), "audit");
  Rows flagged;
  for (const Json& hunk : Member(audit, "flagged")) {
    flagged.push_back({StringAt(hunk, "at"), StringAt(hunk, "why"), StringAt(hunk, "disposition")});
  }
  Rows mapped;
  for (const Json& hunk : Member(audit, "mapped")) {
    mapped.push_back({StringAt(hunk, "at"), Join(StringsAt(hunk, "to"), ", ")});
  }
  const std::string baseline = StringAt(audit, "against");
  report.Section("Audit");
  report.Text(fmt::format("{}: {} mapped and {} flagged. Nothing was reverted.",
                          baseline.empty() ? "With no baseline commit, only the files that the "
                                             "manifest names were checked"
                                           : "Compared with " + baseline,
                          Count(mapped.size(), "hunk"), flagged.size()));
  if (!flagged.empty()) report.Table({"Flagged", "Why", "Suggested disposition"}, flagged);
  if (!mapped.empty()) report.Table({"Mapped", "To"}, mapped);
  if (const std::vector<std::string> built = StringsAt(audit, "built"); !built.empty()) {
    report.Prose(
        "These changed while the app's own build ran. Commit them, or have git ignore them:");
    report.List(built);
  }
  const std::vector<std::string> dirty = StringsAt(manifest.pipeline(), "baselineDirty");
  if (dirty.empty()) return;
  report.Prose("These files held uncommitted work at the baseline, and were left untouched:");
  report.List(dirty);
}

}  // namespace

std::string RenderReport(const Manifest& manifest) {
  Markdown report("WebMCP report");
  report.Text(fmt::format("Phase: {}. {}.", PhaseName(manifest.phase()), CountByStatus(manifest)));
  report.Section("Blockers");
  report.List(manifest.Blockers());
  AddVerifiedTools(report, manifest);
  AddOpenTools(report, manifest);
  AddWithheldTools(report, manifest);
  AddCoverage(report, manifest);
  AddSecurityNotes(report, manifest);
  AddAudit(report, manifest);
  report.Section("How to test by hand");
  report.Prose(Trim(TemplateText("manual-test.md")));
  report.Prose(kReportSignature);
  return report.text();
}

}  // namespace toolsweep
