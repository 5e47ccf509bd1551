#pragma once

#include <memory>
#include <string>

#include "support/files.h"
#include "support/json_fwd.h"
#include "support/process.h"

namespace toolsweep {

/// An app that answers at an address: one that was running already, one that we started from
/// `startCommand`, or a static site that we serve. We stop only what we started.
class AppServer {
 public:
  /// Returns once the app answers. Throws an Error with the command's last output if it will not.
  AppServer(const fs::path& root, const Json& app, const fs::path& log);
  ~AppServer();

  const std::string& base_url() const { return base_url_; }
  bool was_running() const { return !process_ && !site_; }

 private:
  class StaticSite;

  void Start(const fs::path& folder, const Json& app, const fs::path& log);

  std::string base_url_;
  Pipe input_;
  std::unique_ptr<Child> process_;
  std::unique_ptr<StaticSite> site_;
};

}  // namespace toolsweep
