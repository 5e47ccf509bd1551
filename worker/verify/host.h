#pragma once

#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// The coordinator, as a job in a browser sees it. The worker may be on another machine, so
/// commands, secrets and the app itself are all reached through this. It outlives the jobs.
class Host {
 public:
  virtual ~Host() = default;

  /// Has the running job's `on_ask` answer, once. Throws an Error with the message of whatever
  /// that throws, and Interrupted if the job is taken away meanwhile.
  virtual Json Ask(const Json& question) = 0;

  /// The proxy that leads to the job's origins, as Chromium's `proxyServer`. Empty if the browser
  /// reaches them directly. It never changes.
  virtual std::string Proxy() { return ""; }
};

}  // namespace toolsweep
