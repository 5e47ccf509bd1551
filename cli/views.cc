#include "cli/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "coordinator/phases/gate.h"
#include "coordinator/phases/summary.h"
#include "coordinator/phases/transitions.h"
#include "shards/state_dir.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string StateAtGate(const Json& tool) {
  if (IsGated(tool)) return "gate: " + StringAt(tool, "gate");
  if (StatusOf(tool) != Status::kDiscovered) return std::string(StatusName(StatusOf(tool)));
  return Member(tool, "drive").is_object() ? "undecided" : "manual";
}

using GateRow = std::array<std::string, 6>;

/// Where the terminal leaves no room for the description, it goes on a line of its own.
std::string FormatGateRow(const GateRow& cells, const std::array<std::size_t, 5>& widths,
                          std::size_t width) {
  constexpr std::size_t kShortestDescription = 30;
  std::string row = " ";
  for (std::size_t i = 0; i < widths.size(); ++i)
    row += fmt::format(" {:<{}}", OneLine(cells[i]), widths[i]);
  const std::string description = OneLine(cells.back());
  if (width == 0) return fmt::format("{} {}\n", row, description);
  if (row.size() + kShortestDescription < width)
    return Shorten(row + " " + description, width) + "\n";
  return fmt::format("  {}\n{}\n", Trim(row), Shorten("    " + description, width));
}

std::string GateTable(const Manifest& manifest, std::size_t width) {
  std::map<std::string, std::string> app_of_area;
  for (const Json& area : manifest.areas()) {
    app_of_area[IdOf(area)] = AppName(manifest.AppOfArea(area));
  }
  std::map<std::string, std::vector<GateRow>> rows_by_heading = {
      {"", {{"TOOL", "KIND", "MUTATING", "PRIO", "STATE", "DESCRIPTION"}}}};
  for (const Json& tool : manifest.tools()) {
    const std::string area = StringAt(tool, "area");
    rows_by_heading[OneLine(fmt::format("{} / {}", app_of_area[area], area)) + "\n"].push_back(
        {IdOf(tool), StringAt(tool, "kind"), std::string(MutationName(MutationOf(tool))),
         CompactJson(Member(tool, "priority")), StateAtGate(tool), StringAt(tool, "description")});
  }
  std::array<std::size_t, 5> widths{};
  for (const auto& group : rows_by_heading) {
    for (const GateRow& row : group.second) {
      for (std::size_t i = 0; i < widths.size(); ++i)
        widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string table;
  for (const auto& [heading, rows] : rows_by_heading) {
    table += heading;
    for (const GateRow& row : rows) table += FormatGateRow(row, widths, width);
  }
  return table;
}

std::string GateAdvice(const Manifest& manifest) {
  std::map<Mutation, std::size_t> undecided;
  bool manual = false;
  bool unverifiable_write = false;
  for (const Json& tool : manifest.tools()) {
    const Status status = StatusOf(tool);
    if (status != Status::kDiscovered && status != Status::kApproved) continue;
    if (status == Status::kDiscovered) ++undecided[MutationOf(tool)];
    manual |= !Member(tool, "drive").is_object();
    unverifiable_write = unverifiable_write ||
                         (MutationOf(tool) == Mutation::kServer && ProductionEffect(tool).empty() &&
                          !HasDisposableData(manifest, manifest.AppOf(tool)));
  }

  std::string text = "To decide:\n";
  auto offer = [&](bool applies, std::string_view command, const std::string& purpose) {
    if (applies) text += fmt::format("  toolsweep {:<36} {}\n", command, purpose);
  };
  offer(undecided[Mutation::kNone] > 0, "approve --read-only",
        Count(undecided[Mutation::kNone], "read-only tool"));
  offer(undecided[Mutation::kClient] > 0, "approve --client",
        Count(undecided[Mutation::kClient], "browser-local change"));
  offer(undecided[Mutation::kServer] > 0, "approve ID --note TEXT",
        Count(undecided[Mutation::kServer], "server write") + ", one by one");
  offer(manifest.CountWith(Status::kDiscovered) > 0, "reject ID... | --rest", "all others");
  offer(!HasCommitPolicy(manifest), "policy commit-per-batch | no-commit",
        "optionally with --commit-state");
  text += "\nAn approved tool submits by itself, unless you approve it with --fill-only.\n";
  if (unverifiable_write) {
    text +=
        "Verifying a server write really writes, so it is skipped unless you give the\n"
        "policy --disposable-data, or approve the tool with --production-effect.\n";
  }
  if (manual) text += "A manual tool must be wired by a person: its `unwired` key says why.\n";
  return text;
}

}  // namespace

std::string GateView(const Manifest& manifest, std::size_t width) {
  return fmt::format("{}\n{}\n", GateTable(manifest, width), GateAdvice(manifest));
}

std::string StatusView(const Manifest& manifest) {
  std::string text = fmt::format("Phase: {}. {}, {}.\n", PhaseName(manifest.phase()),
                                 Count(manifest.areas().size(), "area"), CountByStatus(manifest));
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
    tools[std::string(StatusName(status))] = manifest.CountWith(status);
  const Json& areas = manifest.areas();
  const std::string next = NextCommand(manifest);
  return {{"phase", PhaseName(manifest.phase())},
          {"areas",
           {{"total", areas.size()},
            {"pending", std::count_if(areas.begin(), areas.end(), IsPending)}}},
          {"tools", tools},
          {"blockers", manifest.Blockers()},
          {"audit", Member(manifest.pipeline(), "audit")},
          {"next", next.empty() ? Json() : Json(next)}};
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
  return text;
}

}  // namespace toolsweep
