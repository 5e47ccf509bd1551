#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/error.h"
#include "support/files.h"
#include "support/json_fwd.h"
#include "support/process.h"
#include "support/url.h"

namespace toolsweep {

class AppLog;

/// The app's `baseUrl`, if it has one, and its `backendOrigins`.
std::vector<std::string> OriginsOf(const Json& app);

/// Whether the address is this machine's.
bool IsLoopback(const Url& url);

/// A browser would offer the app's address no WebMCP.
class InsecureContext : public Error {
 public:
  using Error::Error;
};

/// An app that answers at an address: one that was running already, one that we started from
/// `startCommand`, or a static site that we serve. We stop only what we started.
class AppServer {
 public:
  /// Returns once the app answers. Throws an Error with the command's last output if it will not,
  /// or InsecureContext before anything is started.
  AppServer(const fs::path& root, const Json& app, const fs::path& log);
  ~AppServer();

  const std::string& base_url() const { return base_url_; }
  bool was_running() const { return !process_ && !site_; }

  /// The end of what its start command has printed, without secrets. Empty if we ran none.
  std::string LastOutput() const;

 private:
  class StaticSite;

  void Start(const fs::path& folder, const Json& app, const fs::path& log);
  void AwaitBackEnds(const Json& app) const;

  std::string base_url_;
  std::unique_ptr<AppLog> log_;  ///< Outlives the process, whose last words it takes.
  Pipe input_;
  std::unique_ptr<Child> process_;
  std::unique_ptr<StaticSite> site_;
};

}  // namespace toolsweep
