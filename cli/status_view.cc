#include "cli/status_view.h"

#include <fmt/format.h>

#include "coordinator/phases/summary.h"
#include "shards/state_dir.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string LeftBehindView(const Manifest& manifest) {
  std::vector<std::string> ids;
  for (const Json& tool : manifest.tools()) {
    if (!ChecksThatLeftData(tool).empty()) ids.push_back(IdOf(tool));
  }
  if (ids.empty()) return "";
  return fmt::format(
      "Test data of {} stays in the app; the report lists it. An app.resetCommand would undo it.\n",
      OneLine(Shorten(Join(ids, ", "), 300)));
}

}  // namespace

std::string StatusView(const Manifest& manifest) {
  std::string text = fmt::format("Phase: {}. {}, {}.\n", PhaseName(manifest.phase()),
                                 Count(manifest.areas().size(), "area"), CountByStatus(manifest));
  if (const std::string scope = DescribeScope(manifest); !scope.empty())
    text += OneLine(scope) + "\n";
  if (const std::size_t unread = UnreadFiles(manifest).size()) {
    text += fmt::format("{} could not be read in full: see `unread` in the manifest.\n",
                        Count(unread, "file"));
  }
  const std::vector<std::string> blockers = manifest.Blockers();
  if (!blockers.empty()) text += "Blockers:\n";
  for (const std::string& blocker : blockers) text += fmt::format("  {}\n", OneLine(blocker));
  const std::string next = NextCommand(manifest);
  return text + (next.empty() ? fmt::format("Report: {}\n", kReportPath) : "Next: " + next + "\n");
}

Json StatusJson(const Manifest& manifest) {
  Json tools = {{"total", manifest.tools().size()}};
  for (Status status : kStatuses)
    tools[std::string(StatusName(status))] = CountEverywhere(manifest, status);
  const Json& areas = manifest.areas();
  const std::string next = NextCommand(manifest);
  return {{"phase", PhaseName(manifest.phase())},
          {"areas",
           {{"total", areas.size()},
            {"pending", std::count_if(areas.begin(), areas.end(), IsPending)}}},
          {"tools", tools},
          {"scope", Member(manifest.pipeline(), "scope")},
          {"blockers", manifest.Blockers()},
          {"audit", Member(manifest.pipeline(), "audit")},
          {"next", TextOrNull(next)}};
}

std::string AuditView(const Manifest& manifest) {
  const Json& audit = Member(manifest.pipeline(), "audit");
  if (audit.is_null()) return "";
  std::string text =
      fmt::format("Audit: {} mapped, {} flagged.\n", Count(Member(audit, "mapped").size(), "hunk"),
                  Member(audit, "flagged").size());
  for (const Json& hunk : Member(audit, "flagged")) {
    text += OneLine(fmt::format("  {}: {}; {}", StringAt(hunk, "at"), StringAt(hunk, "why"),
                                StringAt(hunk, "disposition"))) +
            "\n";
  }
  if (const std::vector<std::string> built = StringsAt(audit, "built"); !built.empty()) {
    text += OneLine("  Changed by the app's build or server: " + Shorten(Join(built, ", "), 300)) +
            "\n";
  }
  return text + LeftBehindView(manifest);
}

}  // namespace toolsweep
