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

std::string GateRow(const std::array<std::string, 6>& cells, std::size_t width) {
  const std::string row = OneLine(fmt::format("  {:<30} {:<11} {:<9} {:<4} {:<17} {}", cells[0],
                                              cells[1], cells[2], cells[3], cells[4], cells[5]));
  constexpr std::size_t kNarrowestUseful = 110;
  return (width > 0 ? Shorten(row, std::max(width, kNarrowestUseful)) : row) + "\n";
}

std::string GateTable(const Manifest& manifest, std::size_t width) {
  std::map<std::string, std::string> app_of_area;
  for (const Json& area : manifest.areas()) {
    app_of_area[IdOf(area)] = AppName(manifest.AppOfArea(area));
  }
  std::map<std::string, std::string> rows_by_heading;
  for (const Json& tool : manifest.tools()) {
    const std::string area = StringAt(tool, "area");
    rows_by_heading[OneLine(fmt::format("{} / {}", app_of_area[area], area))] += GateRow(
        {IdOf(tool), StringAt(tool, "kind"), std::string(MutationName(MutationOf(tool))),
         CompactJson(Member(tool, "priority")), StateAtGate(tool), StringAt(tool, "description")},
        width);
  }
  std::string table = GateRow({"TOOL", "KIND", "MUTATING", "PRIO", "STATE", "DESCRIPTION"}, width);
  for (const auto& [heading, rows] : rows_by_heading) table += fmt::format("{}\n{}", heading, rows);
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
        "add --commit-state to commit the manifest and report too");
  text += "\nAn approved tool submits by itself, unless you approve it with --fill-only.\n";
  if (unverifiable_write) {
    text +=
        "Verifying a server write really writes, so it is skipped unless you give the policy\n"
        "--disposable-data, or approve the tool with --production-effect.\n";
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
