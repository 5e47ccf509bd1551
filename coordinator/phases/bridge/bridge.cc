#include "coordinator/phases/bridge/bridge.h"

#include <algorithm>
#include <set>

#include "coordinator/phases/bridge/served_tools.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/transitions.h"
#include "shards/bridged.h"
#include "shards/edits.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::chrono::minutes kTimeToPlanBridge{10};

/// Approved, and not in the app's own code.
bool AwaitsBridge(const Json& tool) {
  return IsAccepted(tool) && !IsWired(tool) && !IsWiredByOthers(tool);
}

std::vector<const Json*> ChooseBridgedApps(Manifest& manifest,
                                           const std::vector<std::string>& names) {
  std::set<std::string> wanted(names.begin(), names.end());
  for (const Json& tool : manifest.tools()) {
    if (names.empty() && (AwaitsBridge(tool) || tool.contains("bridged")))
      wanted.insert(AppName(manifest.AppOf(tool)));
  }
  if (names.empty() && wanted.size() > 1) {
    throw InputError(
        "several apps have approved tools: {}. Name with --app each that this origin serves",
        Shorten(Join({wanted.begin(), wanted.end()}, ", "), 300));
  }
  if (wanted.empty()) return {manifest.Apps().front()};

  std::vector<const Json*> apps;
  std::vector<std::string> known;
  std::set<std::string> paths;
  for (const Json* app : manifest.Apps()) {
    known.push_back(AppName(*app));
    if (wanted.erase(known.back()) == 0) continue;
    apps.push_back(app);
    if (paths.insert(BasePathOf(*app)).second) continue;
    throw InputError("{} would lie where another app does. Give each a `baseUrl` with its own path",
                     known.back());
  }
  if (wanted.empty()) return apps;
  throw InputError("no app is named {}. The manifest has {}", OneLine(*wanted.begin()),
                   Shorten(Join(known, ", "), 300));
}

/// Empty if `out` lies outside the repository.
std::vector<std::string> OutputInRepository(const Run& run, const fs::path& out,
                                            const std::vector<std::string>& names) {
  const std::string folder = out.lexically_relative(run.root()).string();
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    if (std::string path = JoinPath(folder, name); IsRepositoryPath(path))
      paths.push_back(std::move(path));
  }
  return paths;
}

Json PlanDrives(Run& run, const Json& app, const std::vector<Json*>& tools, const fs::path& out) {
  if (tools.empty()) return Json::array();
  Json spec = {{"task", "bridge"},
               {"app", app},
               {"foreign", OutputInRepository(run, out, {".webmcp", "cloudflare/worker.js"})},
               {"tools", Json::array()}};
  // Our own runtime is full of selectors, and makes no element.
  for (const Json& runtime : Member(run.manifest().pipeline(), "runtimes"))
    spec["foreign"].push_back(StringAt(runtime, "folder"));
  for (const Json* tool : tools) spec["tools"].push_back(*tool);

  run.workers().SetWorkspace(run.root(), TakeSnapshot(run).files.paths());
  const JobResult result = run.workers().RunOne(
      {.kind = JobKind::kPlan, .spec = CompactJson(spec), .time_limit = kTimeToPlanBridge});
  if (!result.failure.empty()) throw Error("cannot plan the bridge's tools: {}", result.failure);
  return Member(ParseJson(result.bytes, "the bridge's plan"), "tools");
}

/// The tools of the app that the gate lets the bridge serve. The other approved ones are left out.
std::vector<Json*> AdmitTools(Manifest& manifest, const Json& app, WrittenBridge& bridge) {
  std::vector<Json*> admitted;
  for (Json& tool : manifest.tools()) {
    if (!AwaitsBridge(tool) || &manifest.AppOf(tool) != &app) continue;
    std::optional<std::string> reason = WhyNotServable(tool);
    if (const std::vector<std::string> findings = SecurityFindings(manifest, tool);
        !reason && !findings.empty()) {
      reason = "it fails the security checklist: " + Join(findings, "; ");
    }
    if (reason) {
      bridge.left_out.push_back({IdOf(tool), *reason});
    } else {
      admitted.push_back(&tool);
    }
  }
  return admitted;
}

/// What was shown of a tool in the bridge says nothing about it once it is served otherwise.
void ForgetVerification(Json& tool) {
  if (IsWired(tool) || !IsAccepted(tool) || StatusOf(tool) == Status::kSkipped) return;
  SetStatus(tool, Status::kApproved);
  tool["attempts"] = 0;
  for (const char* key : {"verifiedAgainst", "failure"}) tool.erase(key);
}

void RecordDrives(Manifest& manifest, const Json& app, const std::map<const Json*, Json>& drives) {
  for (Json& tool : manifest.tools()) {
    if (&manifest.AppOf(tool) != &app) continue;
    const Json before = Member(tool, "bridged");
    if (const auto drive = drives.find(&tool); drive != drives.end()) {
      RecordBridged(tool, drive->second);
    } else {
      tool.erase("bridged");
    }
    if (Member(tool, "bridged") != before) ForgetVerification(tool);
  }
}

/// Decides which of the app's tools the bridge serves, and adds theirs to `definitions`.
void ServeTools(Run& run, const Json& app, WrittenBridge& bridge, Json& definitions) {
  const std::vector<Json*> tools = bridge.settings.Has(kManifestPack)
                                       ? AdmitTools(run.manifest(), app, bridge)
                                       : std::vector<Json*>();
  const Json plans = PlanDrives(run, app, tools, bridge.settings.out);
  std::map<const Json*, Json> drives;
  for (std::size_t at = 0; at < tools.size(); ++at) {
    const Json& plan = plans.at(at);
    if (plan.contains("drive")) {
      drives[tools[at]] = plan["drive"];
    } else {
      bridge.left_out.push_back(
          {IdOf(*tools[at]), StringAt(plan, "refusal"), IsTrue(plan, "needsEdit")});
    }
  }
  RecordDrives(run.manifest(), app, drives);
  for (const Json* tool : tools) {
    if (!IsBridged(*tool)) continue;
    definitions.push_back(DefinitionOf(AsServed(*tool)));
    bridge.tools.push_back(IdOf(*tool));
  }
}

/// So that the audit knows them.
void RecordOutput(Run& run, const WrittenBridge& bridge) {
  for (const std::string& path : OutputInRepository(run, bridge.settings.out, bridge.output.files))
    AppendOnce(run.manifest().pipeline()["setup"]["bridgeWritten"], path);
}

}  // namespace

WrittenBridge WriteBridge(const BridgeRequest& request) {
  WrittenBridge bridge{CheckBridgeRequest(request, "")};
  std::erase(bridge.settings.packs, kManifestPack);
  if (bridge.settings.packs.empty())
    throw InputError(
        "the manifest pack would have no tools. Run `toolsweep inventory`, and approve some");
  bridge.output = WriteBridgeFiles(bridge.settings, Json::array());
  return bridge;
}

WrittenBridge WriteBridge(const BridgeRequest& request, Run& run,
                          const std::vector<std::string>& app_names) {
  Manifest& manifest = run.manifest();
  const std::vector<const Json*> apps = ChooseBridgedApps(manifest, app_names);
  WrittenBridge bridge{CheckBridgeRequest(request, StringAt(*apps.front(), "baseUrl"))};
  Json definitions = Json::array();
  for (const Json* app : apps) ServeTools(run, *app, bridge, definitions);
  // The pack stays when it is empty: the tag then need not change with each decision, and a page
  // that a browser has cached gets the tools that are approved later.
  bridge.output = WriteBridgeFiles(bridge.settings, definitions);
  RecordOutput(run, bridge);
  manifest.Log(fmt::format("bridge: serves {}", Count(bridge.tools.size(), "tool")));
  Rewind(manifest);
  run.Save();
  return bridge;
}

}  // namespace toolsweep
