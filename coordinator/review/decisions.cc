#include "coordinator/review/decisions.h"

#include <set>
#include <unordered_map>

#include "coordinator/phases/gate.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// The ids of the decision's tools, once each is known to be as the page showed it.
std::vector<std::string> ToolsAsShown(const Manifest& manifest, const Json& decision) {
  std::unordered_map<std::string, const Json*> tools;
  for (const Json& tool : manifest.tools()) tools.emplace(IdOf(tool), &tool);
  std::vector<std::string> ids;
  for (const Json& shown : Member(decision, "tools")) {
    if (!shown.is_array() || shown.size() != 2 || !shown[0].is_string())
      throw InputError("a decision must list its tools as [id, seal]");
    const std::string& id = ids.emplace_back(shown[0].get<std::string>());
    const auto tool = tools.find(id);
    if (tool == tools.end() || shown[1] != SealOf(*tool->second)) {
      throw InputError("{} has {} since the page showed it, so nothing was decided. Look again", id,
                       tool == tools.end() ? "gone" : "changed");
    }
  }
  if (ids.empty()) throw InputError("the decision names no tool");
  return ids;
}

void DecideOnPolicy(Manifest& manifest, const Json& decision, bool has_git) {
  if (Member(decision, "was") != PolicyOf(manifest))
    throw InputError("the policy has changed since the page showed it. Look again");
  const Json& policy = Member(decision, "policy");
  SetPolicy(manifest,
            {StringAt(policy, "commits"), IsTrue(policy, "commitState"),
             IsTrue(policy, "disposableData")},
            has_git);
}

/// Gives the ids of the tools that it has changed.
std::vector<std::string> DecideOnTools(Manifest& manifest, const Json& decision) {
  const std::string action = StringAt(decision, "action");
  std::vector<std::string> ids = ToolsAsShown(manifest, decision);
  const auto only = [&] {
    if (ids.size() > 1) throw InputError("{} takes one tool at a time", action);
    return ids.front();
  };
  if (action == "bulk") return ApproveAmong(manifest, ids);
  if (action == "approve") {
    ApproveTool(manifest, only(),
                {StringAt(decision, "note"), IsTrue(decision, "fillOnly"),
                 StringAt(decision, "productionEffect"), StringAt(decision, "liftGate")});
  } else if (action == "edit") {
    const std::string name = StringAt(decision, "name");
    EditTool(manifest, only(), name, StringAt(decision, "description"));
    ids = {name};
  } else if (action == "retry") {
    RetryTools(manifest, {only()});
  } else if (action == "reject") {
    RejectTools(manifest, ids);
  } else if (action == "undecide") {
    UndecideTools(manifest, ids);
  } else {
    throw InputError("\"{}\" is no decision", Shorten(action, 40));
  }
  return ids;
}

}  // namespace

std::string SealOf(const Json& tool) { return HashHex(CompactJson(tool)); }

Json PolicyOf(const Manifest& manifest) {
  return {{"commits", Member(manifest.pipeline(), "commitPolicy")},
          {"commitState", Member(manifest.pipeline(), "commitWebmcpifyDir")},
          {"disposableData", IsTrue(Member(manifest.document(), "app"), "disposableData")}};
}

Json ApplyDecision(Manifest& manifest, const Json& decision, bool has_git) {
  Json sealed = Json::array();
  if (StringAt(decision, "action") == "policy") {
    DecideOnPolicy(manifest, decision, has_git);
  } else {
    const std::vector<std::string> ids = DecideOnTools(manifest, decision);
    const std::set<std::string> changed(ids.begin(), ids.end());
    for (const Json& tool : manifest.tools()) {
      if (changed.contains(IdOf(tool))) sealed.push_back(Json::array({IdOf(tool), SealOf(tool)}));
    }
  }
  return {{"tools", std::move(sealed)}};
}

}  // namespace toolsweep
