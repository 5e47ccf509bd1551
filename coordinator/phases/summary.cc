#include "coordinator/phases/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/skipping.h"
#include "coordinator/phases/transitions.h"
#include "support/text.h"

namespace toolsweep {

std::string CountByStatus(const Manifest& manifest) {
  std::vector<std::string> parts;
  for (Status status : kStatuses) {
    const std::size_t count = manifest.CountWith(status);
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

std::string NextCommand(const Manifest& manifest) {
  if (manifest.phase() == Phase::kDone) return "";
  if (manifest.phase() == Phase::kGate) {
    if (manifest.CountWith(Status::kDiscovered) > 0) {
      return "toolsweep approve ID --note TEXT, approve --read-only, or reject --rest";
    }
    if (!HasCommitPolicy(manifest)) return "toolsweep policy commit-per-batch, or policy no-commit";
  }
  return "toolsweep run";
}

bool HasFailedTool(const Manifest& manifest) {
  return std::any_of(manifest.tools().begin(), manifest.tools().end(), HasFailed);
}

}  // namespace toolsweep
