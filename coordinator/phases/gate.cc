#include "coordinator/phases/gate.h"

#include <unordered_set>

#include "coordinator/phases/security.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/transitions.h"
#include "shards/edits.h"
#include "shards/finish.h"
#include "shards/ids.h"
#include "shards/tool_kind.h"
#include "shards/tool_names.h"
#include "support/error.h"
#include "support/spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxEditedDescription = 2000;

void RequireFinishedInventory(const Manifest& manifest) {
  if (manifest.phase() < Phase::kGate) {
    throw InputError("there is nothing to decide yet. Run `toolsweep inventory` first");
  }
}

Json& ToolToDecide(Manifest& manifest, const std::string& id) {
  RequireFinishedInventory(manifest);
  return ToolNamed(manifest, id);
}

void SettlePhase(Manifest& manifest) {
  ReportVanishedTools(manifest);
  ReportSecurityFindings(manifest);
  Rewind(manifest);
  if (manifest.phase() == Phase::kGate) Advance(manifest);
}

void CheckApproval(const Json& tool, const Approval& approval) {
  const std::string id = IdOf(tool);
  if (IsGated(tool) && Trim(approval.lift_gate).empty()) {
    throw InputError(
        "{} is behind the {} gate. If that is a false alarm, add --lift-gate with the reason", id,
        StringAt(tool, "gate"));
  }
  const bool writes = MutationOf(tool) == Mutation::kServer;
  if (writes && Trim(approval.note).empty()) {
    throw InputError("{} writes to the server. Say with --note why agents may do that", id);
  }
  if (!writes && !approval.production_effect.empty()) {
    throw InputError("{} does not write to the server, so it has no production effect", id);
  }
}

void RefuseSecretIn(std::string_view text, const Json& app) {
  if (const std::optional<std::string> secret = FindSecret(text, app))
    throw InputError("that text holds {}, which must not go into the manifest", *secret);
}

/// In the manifest's order. Throws before anything is changed if one is missing.
std::vector<Json*> ToolsToDecide(Manifest& manifest, const std::vector<std::string>& ids) {
  RequireFinishedInventory(manifest);
  std::unordered_set<std::string> wanted(ids.begin(), ids.end());
  std::vector<Json*> tools;
  for (Json& tool : manifest.tools()) {
    if (wanted.erase(IdOf(tool)) > 0) tools.push_back(&tool);
  }
  for (const std::string& unknown : wanted) ToolNamed(manifest, unknown);
  return tools;
}

/// Leaves out each tool that needs an approval of its own.
std::vector<std::string> ApproveTogether(Manifest& manifest, const std::vector<Json*>& tools) {
  std::vector<std::string> ids;
  for (Json* tool : tools) {
    if (StatusOf(*tool) != Status::kDiscovered || MutationOf(*tool) == Mutation::kServer ||
        IsGated(*tool) || !SecurityFindings(manifest, *tool).empty()) {
      continue;
    }
    SetStatus(*tool, Status::kApproved);
    ids.push_back(IdOf(*tool));
  }
  manifest.Log(fmt::format("gate: approved {} in bulk", Count(ids.size(), "tool")));
  SettlePhase(manifest);
  return ids;
}

void CheckNewName(Manifest& manifest, const Json& tool, const std::string& name) {
  if (!IsWebMcpName(name)) throw InputError("{}", kWebMcpNameRule);
  if (manifest.FindTool(name) != nullptr) throw InputError("another tool is named {}", name);
  if (manifest.pipeline().contains("batch"))
    throw InputError("an interrupted batch still needs the present names. `toolsweep run` ends it");
  // Its blocker tells people to retry it by its present name.
  if (StatusOf(tool) == Status::kSkipped)
    throw InputError("{} is skipped. Retry or reject it before you rename it", IdOf(tool));
}

}  // namespace

Json& ToolNamed(Manifest& manifest, const std::string& id) {
  Json* tool = manifest.FindTool(id);
  if (tool != nullptr) return *tool;
  throw InputError("no tool is named {}.{} `toolsweep review` lists them", id,
                   DidYouMean(id, IdsOf(manifest.tools())));
}

void MarkRejected(Manifest& manifest, Json& tool) {
  if (StatusOf(tool) == Status::kRejected) return;
  SetStatus(tool, Status::kRejected);
  tool["approval"] = nullptr;
  tool.erase("fillOnly");
  ClearSkip(manifest, tool);
}

void ApproveTool(Manifest& manifest, const std::string& id, const Approval& approval) {
  Json& tool = ToolToDecide(manifest, id);
  CheckApproval(tool, approval);
  if (const std::vector<std::string> findings = SecurityFindings(manifest, tool);
      !findings.empty()) {
    throw InputError("{} fails the security checklist: {}", id, Join(findings, "; "));
  }
  RefuseSecretIn(Join({approval.note, approval.production_effect, approval.lift_gate}, "\n"),
                 manifest.AppOf(tool));
  Json& record = tool["approval"];
  record["note"] = approval.note;
  record["at"] = Today();
  // Approving again adds to the earlier choices. Only a rejection takes them back.
  record.emplace("productionSideEffect", nullptr);
  if (!Trim(approval.production_effect).empty())
    record["productionSideEffect"] = approval.production_effect;
  if (IsGated(tool)) record["liftedGate"] = approval.lift_gate;
  if (approval.fill_only || StaysFillOnly(manifest, tool)) tool["fillOnly"] = true;
  if (!IsAccepted(tool)) SetStatus(tool, Status::kApproved);
  manifest.Log(fmt::format("gate: approved {}", id));
  SettlePhase(manifest);
}

std::vector<std::string> ApproveInBulk(Manifest& manifest, bool read_only, bool client) {
  RequireFinishedInventory(manifest);
  std::vector<Json*> tools = manifest.ToolsWith(Status::kDiscovered);
  std::erase_if(tools, [&](const Json* tool) {
    return !(MutationOf(*tool) == Mutation::kNone ? read_only : client);
  });
  return ApproveTogether(manifest, tools);
}

std::vector<std::string> ApproveAmong(Manifest& manifest, const std::vector<std::string>& ids) {
  return ApproveTogether(manifest, ToolsToDecide(manifest, ids));
}

void RejectTools(Manifest& manifest, const std::vector<std::string>& ids) {
  for (Json* tool : ToolsToDecide(manifest, ids)) MarkRejected(manifest, *tool);
  manifest.Log(fmt::format("gate: rejected {}", Count(ids.size(), "tool")));
  SettlePhase(manifest);
}

void UndecideTools(Manifest& manifest, const std::vector<std::string>& ids) {
  const std::vector<Json*> tools = ToolsToDecide(manifest, ids);
  for (const Json* tool : tools) {
    if (StatusOf(*tool) == Status::kApproved || StatusOf(*tool) == Status::kRejected) continue;
    throw InputError("{} is {}, and only an approval or a rejection can be taken back", IdOf(*tool),
                     StatusName(StatusOf(*tool)));
  }
  for (Json* tool : tools) {
    MarkRejected(manifest, *tool);
    if (!IsGated(*tool)) SetStatus(*tool, Status::kDiscovered);
  }
  manifest.Log(fmt::format("gate: took back the decision on {}", Count(ids.size(), "tool")));
  SettlePhase(manifest);
}

void EditTool(Manifest& manifest, const std::string& id, const std::string& name,
              std::string_view description) {
  Json& tool = ToolToDecide(manifest, id);
  if (IsWiredByOthers(tool))
    throw InputError("{} is defined in code that toolsweep did not write. Edit it there", id);
  if (name != id) CheckNewName(manifest, tool, name);
  description = Trim(description);
  if (description.empty() || description.size() > kMaxEditedDescription)
    throw InputError("a description must have between 1 and {} bytes", kMaxEditedDescription);
  RefuseSecretIn(fmt::format("{}\n{}", name, description), manifest.AppOf(tool));
  tool["id"] = name;
  tool["description"] = description;
  manifest.Log(fmt::format("gate: edited {}{}", id, name == id ? "" : ", now " + name));
  SettlePhase(manifest);
}

std::vector<std::string> UndecidedTools(Manifest& manifest) {
  std::vector<std::string> ids;
  for (const Json* tool : manifest.ToolsWith(Status::kDiscovered)) ids.push_back(IdOf(*tool));
  return ids;
}

void RetryTools(Manifest& manifest, const std::vector<std::string>& ids) {
  for (const std::string& id : ids) {
    Json& tool = ToolToDecide(manifest, id);
    if (StatusOf(tool) != Status::kSkipped) {
      throw InputError("{} is {}, and only a skipped tool can be tried again", id,
                       StatusName(StatusOf(tool)));
    }
    // Integrating again changes nothing if its edits are still in place.
    SetStatus(tool,
              IsAnalysed(tool) || tool.contains("drive") ? Status::kApproved : Status::kIntegrated);
    tool["attempts"] = 0;
    for (const char* key : {"writeStarted", "productionRun"}) tool.erase(key);
    ClearSkip(manifest, tool);
    manifest.Log(fmt::format("gate: {} may be tried again", id));
  }
  SettlePhase(manifest);
}

void SetPolicy(Manifest& manifest, const Policy& policy, bool has_git) {
  if (policy.commits != "commit-per-batch" && policy.commits != "no-commit")
    throw InputError("the policy must be commit-per-batch or no-commit");
  if (policy.commits == "commit-per-batch" && !has_git) {
    throw InputError("this folder is not under git, so nothing can be committed. Use no-commit");
  }
  manifest.pipeline()["commitPolicy"] = policy.commits;
  manifest.pipeline()["commitWebmcpifyDir"] = policy.commit_state;
  Json& app = manifest.document()["app"];
  if (policy.disposable_data || app.contains("disposableData")) {
    app["disposableData"] = policy.disposable_data;
  }
  manifest.Log(fmt::format("gate: policy {}{}", policy.commits,
                           policy.disposable_data ? ", data declared disposable" : ""));
  SettlePhase(manifest);
}

std::optional<std::string> MissingApproval(const Json& tool) {
  if (IsGated(tool)) return fmt::format("it is behind the {} gate", StringAt(tool, "gate"));
  if (MutationOf(tool) == Mutation::kServer && !Member(tool, "approval").is_object()) {
    return "it writes to the server and has no approval of its own";
  }
  return std::nullopt;
}

bool StaysFillOnly(const Manifest& manifest, const Json& tool) {
  return !StringAt(tool, "gate").empty() && !HasReachedDone(manifest);
}

bool SubmitsByItself(const Json& tool) {
  return MutationOf(tool) != Mutation::kNone && !LeavesLastClick(tool);
}

bool HasDisposableData(const Manifest& manifest, const Json& app) {
  const bool decides_itself = Member(app, "disposableData").is_boolean();
  return IsTrue(decides_itself ? app : Member(manifest.document(), "app"), "disposableData");
}

std::string ProductionEffect(const Json& tool) {
  return StringAt(Member(tool, "approval"), "productionSideEffect");
}

}  // namespace toolsweep
