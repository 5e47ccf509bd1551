#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"
#include "coordinator/phases/verify/app_server.h"
#include "shards/login_keeper.h"

namespace toolsweep {

/// An app that answers, with the logins that browsers have made to it.
class RunningApp {
 public:
  /// Throws an Error that says why it does not start.
  RunningApp(Run& run, const Json& app);

  const AppServer& server() const { return server_; }

  /// A job for a browser that has the app open as `role`, which is empty for a visitor.
  Job BrowserJob(const std::string& role, const std::string& route, Json spec);

  /// Signs in those that have no session yet. Gives the blocker of each role that cannot.
  std::map<std::string, std::string> SignIn(const std::vector<std::string>& roles);

  /// Runs its `resetCommand`, and answers a worker's question for that.
  Json ResetData() const;

 private:
  Run& run_;
  const Json& app_;
  AppServer server_;
  Json settings_;  ///< With the address at which it answers.
  LoginKeeper logins_;
  Json client_tools_;  ///< By route. One may have to add the entry that another tool acts on.
};

struct AppWork {
  const Json* app;
  std::vector<Json*> tools;
};

/// Starts apps as they are needed, and keeps them running until others need their place.
class RunningApps {
 public:
  using OnNoStart = std::function<void(const AppWork& work, const std::string& why)>;

  RunningApps(Run& run, OnNoStart on_no_start) : run_(run), on_no_start_(std::move(on_no_start)) {}

  /// Sorts the tools by app, and calls `use` for each group of apps that share neither a port nor
  /// a back end. Those run meanwhile, and no other does.
  void ForEachGroup(const std::vector<Json*>& tools,
                    const std::function<void(const std::vector<AppWork>&)>& use);

  /// Starts it if need be, and throws an Error if that fails.
  RunningApp& Get(const Json& app);

  /// For when its code changes: a server may serve a build, and a browser its cache.
  void Stop(const Json& app) { running_.erase(&app); }

 private:
  Run& run_;
  OnNoStart on_no_start_;
  std::map<const Json*, std::unique_ptr<RunningApp>> running_;
};

/// The entry as a browser is to check it, with the requests that earlier checks have seen.
Json AsChecked(const Json& tool);

}  // namespace toolsweep
