#include "coordinator/phases/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/skipping.h"
#include "coordinator/phases/transitions.h"
#include "shards/bridged.h"
#include "shards/scope.h"
#include "support/text.h"

namespace toolsweep {

std::size_t CountEverywhere(const Manifest& manifest, Status status) {
  return std::count_if(manifest.tools().begin(), manifest.tools().end(),
                       [&](const Json& tool) { return StatusOf(tool) == status; });
}

std::string DescribeScope(const Manifest& manifest) {
  const Scope scope = ScopeOf(manifest);
  if (scope.IsWhole()) return "";
  const auto unread =
      std::count_if(manifest.areas().begin(), manifest.areas().end(),
                    [&](const Json& area) { return IsPending(area) && !scope.HoldsArea(area); });
  const auto outside = std::count_if(manifest.tools().begin(), manifest.tools().end(),
                                     [&](const Json& tool) { return !scope.HoldsTool(tool); });
  return fmt::format("Scope:{}. Outside it lie {} and {}, for a command without these options.",
                     scope.Options(), Count(outside, "tool"), Count(unread, "unread area"));
}

std::string CountByStatus(const Manifest& manifest) {
  std::vector<std::string> parts;
  for (Status status : kStatuses) {
    const std::size_t count = CountEverywhere(manifest, status);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, StatusName(status)));
  }
  return Count(manifest.tools().size(), "tool") + (parts.empty() ? "" : ": ") + Join(parts, ", ");
}

std::vector<const Json*> UnreadFiles(const Manifest& manifest) {
  std::vector<const Json*> files;
  for (const Json& file : Member(manifest.pipeline(), "unread")) files.push_back(&file);
  for (const Json& area : Member(manifest.document(), "routeCoverage")) {
    for (const Json& file : Member(area, "unread")) files.push_back(&file);
  }
  return files;
}

std::vector<const Json*> ChecksThatLeftData(const Json& tool) {
  std::vector<const Json*> checks = {&Member(tool, "failure")};
  for (const Json& pass : Member(Member(tool, "verifiedAgainst"), "passes"))
    checks.push_back(&pass);
  std::erase_if(checks, [](const Json* check) { return StringAt(*check, "leftBehind").empty(); });
  return checks;
}

std::string NextCommand(const Manifest& manifest) {
  if (manifest.phase() == Phase::kDone) return "";
  if (manifest.phase() == Phase::kGate) {
    if (manifest.CountWith(Status::kDiscovered) > 0) {
      return "toolsweep review, or approve ID --note TEXT, approve --read-only, reject --rest";
    }
    if (!HasCommitPolicy(manifest)) return "toolsweep policy commit-per-batch, or policy no-commit";
  }
  const auto awaits_verification = [scope = ScopeOf(manifest)](const Json& tool) {
    return IsBridged(tool) && scope.HoldsTool(tool) && StatusOf(tool) == Status::kApproved;
  };
  if (std::ranges::any_of(manifest.tools(), awaits_verification))
    return "toolsweep verify --bridge URL, or run to put the tools into the source";
  return "toolsweep run" + ScopeOf(manifest).Options();
}

bool HasFailedTool(const Manifest& manifest) {
  const Scope scope = ScopeOf(manifest);
  return std::any_of(manifest.tools().begin(), manifest.tools().end(),
                     [&](const Json& tool) { return HasFailed(tool) && scope.HoldsTool(tool); });
}

}  // namespace toolsweep
