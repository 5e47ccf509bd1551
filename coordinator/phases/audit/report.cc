#include "coordinator/phases/audit/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/audit/html_page.h"
#include "coordinator/phases/audit/markdown.h"
#include "coordinator/phases/audit/report_results.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/summary.h"
#include "support/embedded.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::string_view kReportTitle = "WebMCP report";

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

void AddSecurityNotes(ReportPage& report, const Manifest& manifest) {
  ReportPage::Rows mutating;
  ReportPage::Rows production;
  ReportPage::Rows left_behind;
  for (const Json& tool : manifest.tools()) {
    if (!IsAccepted(tool) || MutationOf(tool) == Mutation::kNone) continue;
    mutating.push_back({NameCell(tool), std::string(MutationName(MutationOf(tool))),
                        DescribeEffects(tool), Join(AuthOf(tool), ", "), Protection(tool)});

    for (const Json* check : ChecksThatLeftData(tool)) {
      left_behind.push_back(
          {NameCell(tool), NameOfRole(Member(*check, "role")), StringAt(*check, "leftBehind")});
    }
  }
  for (const Json& effect : Member(manifest.pipeline(), "productionEffects")) {
    production.push_back({StringAt(effect, "tool"), StringAt(effect, "effect"),
                          StringAt(effect, "at"), StringAt(effect, "sent")});
  }
  for (const Json& tool : manifest.tools()) {
    const auto lists_it = [&](const auto& row) { return row.front().text == IdOf(tool); };
    if (!ProductionEffect(tool).empty() &&
        std::none_of(production.begin(), production.end(), lists_it))
      production.push_back({NameCell(tool), ProductionEffect(tool), "", "not by toolsweep"});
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

void AddAudit(ReportPage& report, const Manifest& manifest) {
  const Json& audit = Member(manifest.pipeline(), "audit");
  ReportPage::Rows flagged;
  for (const Json& hunk : Member(audit, "flagged")) {
    flagged.push_back({StringAt(hunk, "at"), StringAt(hunk, "why"), StringAt(hunk, "disposition")});
  }
  ReportPage::Rows mapped;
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
        "These changed while the app's build or server ran. Commit, restore or ignore them:");
    report.List(built);
  }
  const std::vector<std::string> dirty = StringsAt(manifest.pipeline(), "baselineDirty");
  if (dirty.empty()) return;
  report.Prose("These files held uncommitted work at the baseline, and were left untouched:");
  report.List(dirty);
}

void AddFigures(ReportPage& report, const Manifest& manifest) {
  using enum ReportPage::Tone;
  const auto count = [&](Status status) { return CountEverywhere(manifest, status); };
  report.Figures({{count(Status::kVerified), "Verified", kGood},
                  {count(Status::kFailed), "Failed", kBad},
                  {count(Status::kSkipped), "Skipped", kWarning},
                  {count(Status::kApproved) + count(Status::kIntegrated), "Under way", kPlain},
                  {count(Status::kDiscovered), "Undecided", kPlain},
                  {count(Status::kRejected), "Rejected", kPlain}});
}

void FillReport(ReportPage& report, const Manifest& manifest, const fs::path& root) {
  report.Text(fmt::format("Phase: {}. {}.", PhaseName(manifest.phase()), CountByStatus(manifest)));
  AddFigures(report, manifest);
  report.Section("Blockers");
  report.List(manifest.Blockers());
  AddResults(report, manifest, root);
  AddSecurityNotes(report, manifest);
  AddAudit(report, manifest);
  report.Section("How to test by hand");
  report.Steps(Split(TemplateText("manual-test.md"), '\n'));
  report.Prose(kReportSignature);
}

}  // namespace

std::string RenderReport(const Manifest& manifest, const fs::path& root) {
  Markdown report(kReportTitle);
  FillReport(report, manifest, root);
  return report.text();
}

std::string RenderHtmlReport(const Manifest& manifest, const fs::path& root) {
  HtmlPage report(kReportTitle);
  FillReport(report, manifest, root);
  return report.text();
}

}  // namespace toolsweep
