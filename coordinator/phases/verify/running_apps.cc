#include "coordinator/phases/verify/running_apps.h"

#include <algorithm>

#include "coordinator/phases/bridge/served_tools.h"
#include "coordinator/phases/roles/sign_in.h"
#include "coordinator/phases/verify/back_ends.h"
#include "shards/bridged.h"
#include "shards/secrets.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Development servers are heavy, however many workers there are.
constexpr std::size_t kMostAppsAtOnce = 4;

constexpr std::chrono::minutes kTimeToReset{5};

fs::path LogOf(Run& run, const Json& app) {
  return run.state().PathOf("logs/" + ReplaceAll(AppName(app), "/", "-") + ".log");
}

Json WithBaseUrl(Json app, const std::string& base_url) {
  app["baseUrl"] = base_url;
  return app;
}

/// The app's client tools that are in the code, by route.
Json ClientToolsOf(const Manifest& manifest, const Json& app) {
  Json by_route = Json::object();
  for (const Json& tool : manifest.tools()) {
    const Status status = StatusOf(tool);
    const bool in_code =
        status == Status::kIntegrated || status == Status::kVerified || status == Status::kFailed;
    if (in_code && MutationOf(tool) == Mutation::kClient && &manifest.AppOf(tool) == &app) {
      by_route[StringAt(tool, "route")].push_back(AsChecked(tool));
    }
  }
  return by_route;
}

}  // namespace

RunningApp::RunningApp(Run& run, const Json& app)
    : run_(run),
      app_(app),
      server_(run.root(), app, LogOf(run, app)),
      settings_(WithBaseUrl(app, AddressToVerify(run.manifest(), app, server_.base_url()))),
      logins_(run.root(), settings_),
      client_tools_(ClientToolsOf(run.manifest(), app)) {}

std::map<std::string, std::string> RunningApp::SignIn(const std::vector<std::string>& roles) {
  return SignInRoles(run_, settings_, logins_, roles);
}

Job RunningApp::BrowserJob(const std::string& role, const std::string& route, Json spec) {
  spec["neighbours"] = Member(client_tools_, route);
  Job job = JobAsRole(run_, settings_, logins_, role, std::move(spec));
  job.label = fmt::format("{} as {}", route, role.empty() ? "a visitor" : role);
  return job;
}

Json RunningApp::ResetData() const {
  Command command =
      ShellCommand(StringAt(app_, "resetCommand"), PathInside(run_.root(), RootOf(app_)));
  command.environment["TOOLSWEEP_BASE_URL"] = server_.base_url();
  const CommandResult result = RunCommand(std::move(command), kTimeToReset);
  if (result.ok()) return {{"problem", nullptr}};
  if (result.timed_out) return {{"problem", "app.resetCommand did not end in time"}};
  return {{"problem", fmt::format("app.resetCommand ended with status {}: {}", result.status,
                                  LastLines(HideSecrets(result.out + result.err, app_), 3))}};
}

void RunningApps::ForEachGroup(const std::vector<Json*>& tools,
                               const std::function<void(const std::vector<AppWork>&)>& use) {
  Manifest& manifest = run_.manifest();
  std::map<const Json*, std::vector<Json*>> by_app;
  for (Json* tool : tools) by_app[&manifest.AppOf(*tool)].push_back(tool);
  std::vector<const Json*> apps;
  for (const Json* app : manifest.Apps()) {
    if (by_app.contains(app)) apps.push_back(app);
  }

  std::vector<std::vector<const Json*>> groups = IndependentGroups(apps, kMostAppsAtOnce);
  std::stable_partition(groups.begin(), groups.end(), [&](const std::vector<const Json*>& group) {
    return running_.contains(group.front());
  });
  for (const std::vector<const Json*>& group : groups) {
    std::erase_if(running_,
                  [&](const auto& one) { return std::ranges::count(group, one.first) == 0; });
    std::vector<AppWork> started;
    for (const Json* app : group) {
      try {
        Get(*app);
        started.push_back({app, by_app[app]});
      } catch (const Error& error) {
        on_no_start_({app, by_app[app]}, error.what());
      }
    }
    if (!started.empty()) use(started);
  }
}

RunningApp& RunningApps::Get(const Json& app) {
  if (const auto known = running_.find(&app); known != running_.end()) return *known->second;
  auto started = std::make_unique<RunningApp>(run_, app);
  if (started->server().was_running()) {
    run_.progress().Note(fmt::format("Using the server that already answers at {} for {}.",
                                     started->server().base_url(), AppName(app)));
  }
  // What browsers hold of an earlier start, such as logins and cached scripts, is void.
  run_.workers().SetWorkspace(run_.root(), {});
  return *(running_[&app] = std::move(started));
}

Json AsChecked(const Json& tool) {
  Json entry = AsServed(tool);
  for (const char* key : {"analysed", "edits", "formerEdits", "failure", "verifiedAgainst",
                          "repairs", "observedEffects"}) {
    entry.erase(key);
  }
  for (const Json& effect : Member(tool, "observedEffects")) entry["effects"].push_back(effect);
  return entry;
}

}  // namespace toolsweep
