#include "cli/gate_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "coordinator/phases/gate.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/transitions.h"
#include "shards/edits.h"
#include "shards/scope.h"
#include "support/parallel.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string StateAtGate(const Json& tool) {
  if (IsGated(tool)) return "gate: " + StringAt(tool, "gate");
  if (StatusOf(tool) != Status::kDiscovered) return std::string(StatusName(StatusOf(tool)));
  return WhyUnwired(tool) ? "manual" : "undecided";
}

std::string SubmitsAtGate(const Json& tool) {
  if (MutationOf(tool) == Mutation::kNone || IsGated(tool) || WhyUnwired(tool)) return "-";
  return SubmitsByItself(tool) ? "by itself" : "on a click";
}

/// Why the person cannot simply approve the tool, as lines to go below it.
std::string ObstaclesAtGate(const Manifest& manifest, const Json& tool) {
  if (StatusOf(tool) != Status::kDiscovered && StatusOf(tool) != Status::kApproved) return "";
  std::string lines;
  if (const std::optional<std::string> why = WhyUnwired(tool)) {
    lines += fmt::format("    ! Cannot be wired: {}.\n", OneLine(*why));
  }
  for (const std::string& finding : SecurityFindings(manifest, tool)) {
    lines += fmt::format("    ! Fails the security checklist: {}.\n", OneLine(finding));
  }
  return lines;
}

struct GateRow {
  std::array<std::string, 6> cells;
  std::string description;
  std::string obstacles;
  std::string heading;
};

GateRow RowAtGate(const Manifest& manifest, const Json& tool) {
  return {{IdOf(tool), StringAt(tool, "kind"), std::string(MutationName(MutationOf(tool))),
           SubmitsAtGate(tool), CompactJson(Member(tool, "priority")), StateAtGate(tool)},
          StringAt(tool, "description"),
          ObstaclesAtGate(manifest, tool),
          OneLine(fmt::format("{} / {}", AppName(manifest.AppOf(tool)), StringAt(tool, "area"))) +
              "\n"};
}

/// Where the terminal leaves no room for the description, it goes on a line of its own.
std::string FormatGateRow(const GateRow& tool, const std::array<std::size_t, 6>& widths,
                          std::size_t width) {
  constexpr std::size_t kShortestDescription = 30;
  std::string row = " ";
  for (std::size_t i = 0; i < widths.size(); ++i)
    row += fmt::format(" {:<{}}", OneLine(tool.cells[i]), widths[i]);
  const std::string description = OneLine(tool.description);
  if (width == 0) return fmt::format("{} {}\n", row, description);
  if (row.size() + kShortestDescription < width)
    return Shorten(row + " " + description, width) + "\n";
  return fmt::format("  {}\n{}\n", Trim(row), Shorten("    " + description, width));
}

std::string GateTable(const Manifest& manifest, std::size_t width) {
  std::map<std::string, std::vector<GateRow>> rows_by_heading = {
      {"", {{{"TOOL", "KIND", "MUTATING", "SUBMITS", "PRIO", "STATE"}, "DESCRIPTION"}}}};
  const Scope scope = ScopeOf(manifest);
  std::vector<GateRow> in_order(manifest.tools().size());
  ForEachInParallel(in_order.size(), [&](std::size_t at) {
    const Json& tool = manifest.tools()[at];
    if (scope.HoldsTool(tool)) in_order[at] = RowAtGate(manifest, tool);
  });
  for (GateRow& row : in_order) {
    if (!row.heading.empty()) rows_by_heading[row.heading].push_back(std::move(row));
  }
  std::array<std::size_t, 6> widths{};
  for (const auto& group : rows_by_heading) {
    for (const GateRow& row : group.second) {
      for (std::size_t i = 0; i < widths.size(); ++i)
        widths[i] = std::max(widths[i], row.cells[i].size());
    }
  }
  std::string table;
  for (const auto& [heading, rows] : rows_by_heading) {
    table += heading;
    for (const GateRow& row : rows) table += FormatGateRow(row, widths, width) + row.obstacles;
  }
  return table;
}

std::string GateAdvice(const Manifest& manifest) {
  std::map<Mutation, std::size_t> undecided;
  bool manual = false;
  bool unverifiable_write = false;
  const Scope scope = ScopeOf(manifest);
  for (const Json& tool : manifest.tools()) {
    if (!scope.HoldsTool(tool)) continue;
    const Status status = StatusOf(tool);
    if (status != Status::kDiscovered && status != Status::kApproved) continue;
    if (status == Status::kDiscovered) ++undecided[MutationOf(tool)];
    manual |= WhyUnwired(tool).has_value();
    unverifiable_write = unverifiable_write ||
                         (MutationOf(tool) == Mutation::kServer && ProductionEffect(tool).empty() &&
                          !HasDisposableData(manifest, manifest.AppOf(tool)));
  }

  std::string text = "To decide:\n";
  auto offer = [&](bool applies, std::string_view command, const std::string& purpose) {
    if (applies) text += fmt::format("  toolsweep {:<36} {}\n", command, purpose);
  };
  offer(true, "review", "all of this in a web page, with code and patches");
  offer(undecided[Mutation::kNone] > 0, "approve --read-only",
        Count(undecided[Mutation::kNone], "read-only tool"));
  offer(undecided[Mutation::kClient] > 0, "approve --client",
        Count(undecided[Mutation::kClient], "browser-local change"));
  offer(undecided[Mutation::kServer] > 0, "approve ID --note TEXT",
        Count(undecided[Mutation::kServer], "server write") + ", one by one");
  offer(manifest.CountWith(Status::kDiscovered) > 0, "reject ID... | --rest", "all others");
  offer(!HasCommitPolicy(manifest), "policy commit-per-batch | no-commit",
        "optionally with --commit-state");
  text +=
      "\nA tool that submits by itself acts for the user without a click. Approve it with\n"
      "--fill-only to leave the last click to the user.\n";
  if (unverifiable_write) {
    text +=
        "Verifying a server write really writes, so it is skipped unless you give the\n"
        "policy --disposable-data, or approve the tool with --production-effect.\n";
  }
  if (manual) text += "A manual tool must be wired by a person, so integration skips it.\n";
  return text;
}

}  // namespace

std::string GateView(const Manifest& manifest, std::size_t width) {
  return fmt::format("{}\n{}\n", GateTable(manifest, width), GateAdvice(manifest));
}

}  // namespace toolsweep
