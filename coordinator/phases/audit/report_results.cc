#include "coordinator/phases/audit/report_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "coordinator/phases/skipping.h"
#include "coordinator/phases/summary.h"
#include "shards/bridged.h"
#include "support/text.h"

namespace toolsweep {
namespace {

using ReportTone = ReportPage::Tone;

ReportPage::Cell EffectCell(const Json& tool) {
  return std::string(MutationName(MutationOf(tool)));
}

ReportPage::Cell RouteCell(const Json& tool) {
  return {StringAt(tool, "route"), ReportTone::kCode};
}

ReportPage::Cell NumberCell(std::size_t number) {
  return {std::to_string(number), number == 0 ? ReportTone::kQuiet : ReportTone::kPlain};
}

ReportPage::Cell MatrixCell(const std::vector<RoleResult>& results, const std::string& role) {
  const auto result = std::find_if(results.begin(), results.end(),
                                   [&](const RoleResult& one) { return one.role == role; });
  if (result == results.end()) return {"–", ReportTone::kQuiet};
  if (result->outcome == RoleResult::Outcome::kFailed)
    return {"failed: " + Join(result->checks, ", "), ReportTone::kBad};
  return {std::string(OutcomeName(result->outcome)),
          result->outcome == RoleResult::Outcome::kPassed ? ReportTone::kGood : ReportTone::kQuiet};
}

void AddRoleMatrix(ReportPage& report, const Manifest& manifest) {
  std::vector<std::pair<const Json*, std::vector<RoleResult>>> tried;
  std::set<std::string> roles;
  for (const Json& tool : manifest.tools()) {
    std::vector<RoleResult> results = ResultsByRole(tool);
    for (const RoleResult& result : results) roles.insert(result.role);
    if (!results.empty()) tried.emplace_back(&tool, std::move(results));
  }
  if (tried.empty()) return;
  std::vector<std::string> headings = {"Tool", "Effect"};
  headings.insert(headings.end(), roles.begin(), roles.end());
  ReportPage::Rows rows;
  ReportPage::Rows unproven;
  for (const auto& [tool, results] : tried) {
    for (const RoleResult& result : results) {
      for (const std::string& gap : result.unproven)
        unproven.push_back({NameCell(*tool), result.role, gap});
    }
    rows.push_back({NameCell(*tool), EffectCell(*tool)});
    for (const std::string& role : roles) rows.back().push_back(MatrixCell(results, role));
  }
  report.Section("Tools by role");
  report.Prose(
      "\"Absent\" means that the browser showed the role is not offered the tool, and a dash that "
      "nothing is recorded for that role.");
  report.Table(headings, rows);
  if (!unproven.empty()) report.Table({"Tool", "Role", "What its pass could not show"}, unproven);
}

std::vector<std::string> FactsOfFailure(const Json& failure) {
  std::vector<std::string> facts;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) facts.push_back(fmt::format("{}: {}", name, value));
  };
  add("Check", StringAt(failure, "check"));
  add("Diagnosis", StringAt(failure, "diagnosis"));
  add("Fault of", StringAt(failure, "blame"));
  if (failure.contains("role")) add("Role", NameOfRole(failure["role"]));
  add("Page", StringAt(failure, "url"));
  add("Console", StringAt(Member(failure, "evidence"), "console"));
  add("Requests", StringAt(Member(failure, "evidence"), "requests"));
  return facts;
}

void AddFailures(ReportPage& report, const Manifest& manifest, const fs::path& root) {
  bool is_first = true;
  for (const Json& tool : manifest.tools()) {
    const Json& failure = Member(tool, "failure");
    if (!HasFailed(tool) && !failure.contains("evidence")) continue;
    if (std::exchange(is_first, false)) report.Section("Failures");
    report.Subsection(IdOf(tool));
    report.Text(StringAt(failure, "detail", StringAt(tool, "notes")));
    report.List(FactsOfFailure(failure));
    if (const std::optional<Screenshot> screenshot = ReadScreenshot(root, tool))
      report.Picture(fmt::format("The page when {} failed", IdOf(tool)), *screenshot);
  }
}

void AddRepairs(ReportPage& report, const Manifest& manifest) {
  ReportPage::Rows rows;
  for (const Json& tool : manifest.tools()) {
    for (const Json& repair : Member(tool, "repairs")) {
      const std::string outcome = StringAt(repair, "outcome");
      rows.push_back({NameCell(tool),
                      CompactJson(Member(repair, "attempt")),
                      StringAt(repair, "by"),
                      StringAt(repair, "what"),
                      {outcome, outcome == "kept" ? ReportTone::kGood : ReportTone::kQuiet}});
    }
  }
  if (rows.empty()) return;
  report.Section("Repairs");
  report.Table({"Tool", "Attempt", "By", "Repair", "Outcome"}, rows);
}

std::string ChecksByRole(const Json& tool) {
  std::vector<std::string> parts;
  for (const RoleResult& result : ResultsByRole(tool)) {
    const bool is_absent = result.outcome == RoleResult::Outcome::kAbsent;
    parts.push_back(
        fmt::format("{}: {}", result.role, is_absent ? "absent" : Join(result.checks, ", ")));
  }
  return Join(parts, "; ");
}

void AddVerifiedTools(ReportPage& report, const Manifest& manifest) {
  ReportPage::Rows rows;
  for (const Json& tool : manifest.tools()) {
    if (StatusOf(tool) != Status::kVerified) continue;
    rows.push_back({NameCell(tool),
                    EffectCell(tool),
                    RouteCell(tool),
                    StringAt(tool, "description"),
                    {ChecksByRole(tool), ReportTone::kQuiet}});
  }
  report.Section("Verified tools");
  report.Table({"Tool", "Effect", "Route", "Description", "Checks by role"}, rows);
}

/// A report can be asked for in any phase.
void AddOpenTools(ReportPage& report, const Manifest& manifest) {
  ReportPage::Rows rows;
  for (const Json& tool : manifest.tools()) {
    if (StatusOf(tool) != Status::kIntegrated) continue;
    rows.push_back(
        {NameCell(tool), EffectCell(tool), RouteCell(tool), StringAt(tool, "description")});
  }
  if (rows.empty()) return;
  report.Section("In the code, and not verified yet");
  report.Table({"Tool", "Effect", "Route", "Description"}, rows);
}

void AddWithheldTools(ReportPage& report, const Manifest& manifest) {
  const std::map<Status, ReportTone> tones = {{Status::kSkipped, ReportTone::kWarning},
                                              {Status::kRejected, ReportTone::kQuiet},
                                              {Status::kFailed, ReportTone::kBad}};
  ReportPage::Rows rows;
  for (const Json& tool : manifest.tools()) {
    const Status status = StatusOf(tool);
    if (!tones.contains(status)) continue;
    std::string reason = StringAt(Member(tool, "failure"), "detail", StringAt(tool, "notes"));
    if (status == Status::kRejected && !IsGated(tool)) reason.insert(0, "Rejected at the gate. ");
    rows.push_back(
        {NameCell(tool),
         {std::string(StatusName(status)), tones.at(status)},
         IsWired(tool) ? "yes, unverified" : (IsBridged(tool) ? "no, but in the bridge" : "no"),
         reason});
  }
  report.Section("Skipped and rejected tools");
  report.Table({"Tool", "Status", "In the code", "Reason"}, rows);
}

ReportPage::Cell ShareCell(std::size_t part, std::size_t whole) {
  if (whole == 0) return {"–", ReportTone::kQuiet};
  ReportPage::Cell cell(fmt::format("{} of {}", part, whole));
  cell.percent = 100 * part / whole;
  return cell;
}

void AddCoverage(ReportPage& report, const Manifest& manifest) {
  std::map<std::string, std::map<Status, std::size_t>> counts;
  for (const Json& tool : manifest.tools()) ++counts[StringAt(tool, "area")][StatusOf(tool)];
  std::map<std::string, std::size_t> without_tool;
  for (const Json& entry : Member(manifest.document(), "routeCoverage")) {
    without_tool[StringAt(entry, "area")] = Member(entry, "withoutTool").size();
  }
  ReportPage::Rows rows;
  for (const Json& area : manifest.areas()) {
    std::map<Status, std::size_t>& count = counts[IdOf(area)];
    const std::size_t open = count[Status::kDiscovered] + count[Status::kApproved] +
                             count[Status::kIntegrated] + count[Status::kFailed];
    const std::size_t all =
        open + count[Status::kVerified] + count[Status::kSkipped] + count[Status::kRejected];
    rows.push_back({IdOf(area), AppName(manifest.AppOfArea(area)),
                    ShareCell(count[Status::kVerified], all), NumberCell(count[Status::kSkipped]),
                    NumberCell(count[Status::kRejected]), NumberCell(open),
                    NumberCell(without_tool[IdOf(area)])});
  }
  report.Section("Coverage by area");
  report.Table(
      {"Area", "App", "Verified", "Skipped", "Rejected", "Open", "Controls without a tool"}, rows);

  ReportPage::Rows unread;
  for (const Json* file : UnreadFiles(manifest)) {
    unread.push_back({{StringAt(*file, "path"), ReportTone::kCode}, StringAt(*file, "reason")});
  }
  if (!unread.empty()) report.Table({"File not read in full", "Why"}, unread);
}

void AddCrawl(ReportPage& report, const Manifest& manifest) {
  ReportPage::Rows missed;
  ReportPage::Rows unreached;
  for (const Json& entry : Member(manifest.document(), "routeCoverage")) {
    if (!entry.contains("crawled")) continue;
    const std::string app = StringAt(entry, "crawled");
    for (const Json& control : Member(entry, "missed"))
      missed.push_back(
          {RouteCell(entry), app, StringAt(control, "element"), RolesAt(control, "roles")});
    if (entry.contains("reason"))
      unreached.push_back({RouteCell(entry), app, StringAt(entry, "reason")});
  }
  if (missed.empty() && unreached.empty()) return;
  report.Section("What the crawl adds");
  if (!missed.empty())
    report.Table({"Route", "App", "Control that the inventory lacks", "Seen as"}, missed);
  if (!unreached.empty()) report.Table({"Route not reached", "App", "Why"}, unreached);
}

}  // namespace

ReportPage::Cell NameCell(const Json& tool) { return {IdOf(tool), ReportTone::kCode}; }

void AddResults(ReportPage& report, const Manifest& manifest, const fs::path& root) {
  AddRoleMatrix(report, manifest);
  AddFailures(report, manifest, root);
  AddRepairs(report, manifest);
  AddVerifiedTools(report, manifest);
  AddOpenTools(report, manifest);
  AddWithheldTools(report, manifest);
  AddCoverage(report, manifest);
  AddCrawl(report, manifest);
}

}  // namespace toolsweep
