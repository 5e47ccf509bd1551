#include "coordinator/phases/spec/spec_data.h"

#include <algorithm>

#include "coordinator/phases/bridge/served_tools.h"
#include "coordinator/phases/crawl/recipes.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/skipping.h"
#include "coordinator/phases/verify/running_apps.h"
#include "coordinator/phases/verify/visits.h"
#include "shards/bridged.h"
#include "shards/roles.h"
#include "shards/tool_kind.h"

namespace toolsweep {
namespace {

void CopyPresent(const Json& from, std::initializer_list<const char*> keys, Json& to) {
  for (const char* key : keys) {
    if (!Member(from, key).is_null()) to[key] = Member(from, key);
  }
}

/// A write that nobody allowed is no reason to leave out the checks that send nothing.
bool IsCheckedBySpec(const Json& tool) {
  const Status status = StatusOf(tool);
  return status == Status::kIntegrated || status == Status::kVerified ||
         status == Status::kFailed ||
         (status == Status::kSkipped && (IsWired(tool) || IsBridged(tool)));
}

/// A role that was merely tried must have the tool once it has been seen to.
Json VisitsOfSpec(const Json& tool, const Json& app) {
  const Json& passes = Member(Member(tool, "verifiedAgainst"), "passes");
  Json visits = Json::array();
  for (const Visit& visit : PlanVisits(tool, app).visits) {
    const Json role = TextOrNull(visit.role);
    const auto pass = std::find_if(passes.begin(), passes.end(),
                                   [&](const Json& each) { return Member(each, "role") == role; });
    const bool has_passed = pass != passes.end();
    const char* presence = visit.presence == Presence::kForbidden                ? "forbidden"
                           : visit.presence == Presence::kRequired || has_passed ? "required"
                                                                                 : "optional";
    Json& entry = visits.emplace_back(Json{{"role", role}, {"presence", presence}});
    // A page that a recipe made has gone again.
    if (passes.empty() || Member(tool, "seen").contains("recipe")) continue;
    const std::string place = StringAt(has_passed ? *pass : passes.front(), "url");
    if (!place.empty() && place != StringAt(tool, "route", "/")) entry["place"] = place;
  }
  return visits;
}

/// The crawl's recipe, or else the client tool that fills the list on the same page.
std::string CreatorInSpec(const Json& tool, const std::vector<const Json*>& tools,
                          const PageHints& hints) {
  if (const Json* creator = hints.CreatorFor(tool)) return IdOf(*creator);
  const auto creator = std::ranges::find_if(tools, [&](const Json* other) {
    return other != &tool && MutationOf(*other) == Mutation::kClient &&
           StringAt(Member(*other, "undo"), "kind") == "remove" &&
           Member(*other, "route") == Member(tool, "route");
  });
  return creator == tools.end() ? "" : IdOf(**creator);
}

Json ToolOfSpec(const Json& tool, const Json& app, const std::vector<const Json*>& tools,
                const PageHints& hints) {
  const std::vector<std::string> routes = RoutesOfTool(tool);
  const Mutation mutation = MutationOf(tool);
  Json entry = {
      {"id", IdOf(tool)},
      {"description", StringAt(tool, "description")},
      {"kind", IsDeclarative(AsServed(tool)) ? "declarative" : "imperative"},
      {"mutating", mutation == Mutation::kNone ? Json(false) : Json(MutationName(mutation))},
      {"routes", routes},
      {"visits", VisitsOfSpec(tool, app)}};
  if (const auto linking = hints.LinkingRoutes(tool); !linking.empty())
    entry["linkedFrom"] = linking;
  if (const std::string creator = CreatorInSpec(tool, tools, hints); !creator.empty())
    entry["needs"] = creator;
  CopyPresent(AsChecked(tool), {"inputSchema", "annotations", "examples", "effects", "drive"},
              entry);
  CopyPresent(Member(tool, "expect"), {"result", "navigation", "shownOn"},
              entry["expect"] = Json::object());
  if (const std::string undo = StringAt(Member(tool, "undo"), "kind"); !undo.empty())
    entry["undo"] = undo;
  if (LeavesLastClick(tool)) entry["leavesLastClick"] = true;

  const std::optional<std::string> missing = MissingApproval(tool);
  const std::string check = StringAt(Member(tool, "failure"), "check");
  if (missing) {
    entry["skip"] = *missing;
  } else if (StatusOf(tool) == Status::kSkipped && check != kPermissionCheck) {
    entry["skip"] = "toolsweep skipped it. report.md says why.";
  }
  return entry;
}

Json AppOfSpec(const Manifest& manifest, const Json& app, const std::vector<const Json*>& tools,
               const PageHints& hints) {
  Json entry = {{"name", AppName(app)}, {"root", StringAt(app, "root", ".")}};
  CopyPresent(
      app,
      {"baseUrl", "backendOrigins", "startCommand", "resetCommand", "routeParams", "readRequests"},
      entry);
  if (app.contains("bridgeUrl") &&
      std::ranges::any_of(tools, [](const Json* tool) { return IsBridged(*tool); })) {
    // The command would start the origin, and not the edge before it.
    entry["baseUrl"] = AddressAtBridge(app, StringAt(app, "baseUrl"));
    entry.erase("startCommand");
  }
  entry["disposableData"] = HasDisposableData(manifest, app);
  entry["logins"] = Json::object();
  for (const std::string& role : RolesWithLogin(app))
    entry["logins"][role] = Member(Member(Member(app, "authFixtures"), role), "login");
  for (const Json* tool : tools) entry["tools"].push_back(ToolOfSpec(*tool, app, tools, hints));
  return entry;
}

}  // namespace

Json AppsOfSpec(Manifest& manifest) {
  std::map<const Json*, std::vector<const Json*>> tools;
  for (const Json& tool : manifest.tools()) {
    if (!IsCheckedBySpec(tool)) continue;
    tools[&manifest.AppOf(tool)].push_back(&tool);
  }
  const PageHints hints(manifest);
  Json entries = Json::array();
  for (const Json* app : manifest.Apps()) {
    if (tools.contains(app)) entries.push_back(AppOfSpec(manifest, *app, tools[app], hints));
  }
  return entries;
}

}  // namespace toolsweep
