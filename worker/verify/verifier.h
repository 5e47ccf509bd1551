#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

class Browser;
class Host;
class Session;
struct AppSettings;

/// Proves tools in a real browser. One per worker process: it starts Chromium on first use, keeps
/// each role's login from job to job, and ends the browser when it is destroyed.
class Verifier {
 public:
  explicit Verifier(Host& host);
  ~Verifier();

  /// Checks the tools of one job as one role. The app must be running, and the caller must have
  /// decided that the job's writes are allowed.
  ///
  ///     spec:    {app, role, headed, neighbours, tools: [{tool, presence, writes, production}]}
  ///     result:  {browser, blocker, blockerDiagnosis, results: [{id, outcome, url, checks,
  ///               unproven, failure, wrote, leftBehind}]}
  ///     failure: {check, diagnosis, detail, request, screenshot, console, requests}
  ///
  /// There is one result for each tool, in order. After a blocker the remaining ones are "blocked".
  /// docs/verification.md describes the checks. With a `task`, it instead signs the role in
  /// ("login"), crawls ("crawl") or looks for a repair ("repair"). No result holds a secret.
  Json Run(const Json& spec);

 private:
  Json Verify(const Json& spec);
  /// Adds the browser's version, and a blocker in place of what `task` throws.
  Json RunTask(const Json& spec, const std::function<Json(Session&)>& task);
  Session& SessionFor(const Json& spec, const AppSettings& app);
  void EndBrowser();

  Host& host_;
  bool headed_ = false;
  std::unique_ptr<Browser> browser_;
  std::map<std::string, std::unique_ptr<Session>> sessions_;
};

}  // namespace toolsweep
