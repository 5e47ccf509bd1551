#include "coordinator/review/page_data.h"

#include "coordinator/phases/audit/tool_facts.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/summary.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/review/decisions.h"
#include "shards/bridged.h"
#include "shards/edits.h"
#include "shards/tool_kind.h"

namespace toolsweep {
namespace {

constexpr std::size_t kLogLinesShown = 30;

std::vector<std::string> RecentLog(const Manifest& manifest) {
  std::vector<std::string> lines = StringsAt(manifest.document(), "log");
  lines.erase(lines.begin(), lines.end() - std::min(lines.size(), kLogLinesShown));
  return lines;
}

Json FailureShown(const Json& tool) {
  const Json& failure = Member(tool, "failure");
  if (!failure.is_object()) return nullptr;
  Json shown = {{"hasScreenshot", Member(failure, "evidence").contains("screenshot")}};
  for (const char* key : {"check", "diagnosis", "detail", "role"})
    shown[key] = StringAt(failure, key);
  return shown;
}

Json ApprovalShown(const Json& tool) {
  const Json& approval = Member(tool, "approval");
  if (!approval.is_object()) return nullptr;
  Json shown;
  for (const char* key : {"note", "at", "productionSideEffect", "liftedGate"})
    shown[key] = StringAt(approval, key);
  return shown;
}

}  // namespace

Json OverviewOf(const Manifest& manifest) {
  return {{"phase", PhaseName(manifest.phase())},
          {"scope", DescribeScope(manifest)},
          {"next", NextCommand(manifest)},
          {"policy", PolicyOf(manifest)},
          {"hasPolicy", HasCommitPolicy(manifest)},
          {"blockers", manifest.Blockers()},
          {"log", RecentLog(manifest)}};
}

Json ListRowOf(const Manifest& manifest, const Json& tool, const std::vector<std::string>& owners) {
  return {
      {"id", IdOf(tool)},
      {"seal", SealOf(tool)},
      {"status", StatusName(StatusOf(tool))},
      {"risk", MutationName(MutationOf(tool))},
      {"gate", IsGated(tool) ? StringAt(tool, "gate") : ""},
      {"description", StringAt(tool, "description")},
      {"app", AppName(manifest.AppOf(tool))},
      {"area", StringAt(tool, "area")},
      {"owners", owners},
      {"file", OwnFile(tool)},
      {"route", StringAt(tool, "route")},
      {"reaches", DescribeEffects(tool)},
      {"priority", CompactJson(Member(tool, "priority"))},
      {"unwired", IsWiredByOthers(tool) ? "" : WhyUnwired(tool).value_or("")},
      {"findings", SecurityFindings(manifest, tool)},
      {"failure", HasFailed(tool) ? StringAt(Member(tool, "failure"), "detail", "failed") : ""}};
}

Json DetailOf(const Manifest& manifest, const Json& tool) {
  Json results = Json::array();
  for (const RoleResult& result : ResultsByRole(tool)) {
    results.push_back({{"role", result.role},
                       {"outcome", OutcomeName(result.outcome)},
                       {"checks", result.checks},
                       {"unproven", result.unproven}});
  }
  return {{"kind", StringAt(tool, "kind", "imperative")},
          {"findings", SecurityFindings(manifest, tool)},
          {"auth", AuthOf(tool)},
          {"seenBy", RolesAt(Member(tool, "seen"), "by")},
          {"notSeenBy", RolesAt(Member(tool, "seen"), "notBy")},
          {"inputSchema", Member(tool, "inputSchema")},
          {"annotations", Member(tool, "annotations")},
          {"example", Member(Member(tool, "examples"), "valid")},
          {"cleanup", StringAt(tool, "cleanup")},
          {"notes", StringAt(tool, "notes")},
          {"approval", ApprovalShown(tool)},
          {"lastFailure", FailureShown(tool)},
          {"results", std::move(results)},
          {"fillOnly", LeavesLastClick(tool) || StaysFillOnly(manifest, tool)},
          {"disposableData", HasDisposableData(manifest, manifest.AppOf(tool))},
          {"bridged", IsBridged(tool)},
          {"inCode", IsWired(tool) || IsWiredByOthers(tool)}};
}

}  // namespace toolsweep
