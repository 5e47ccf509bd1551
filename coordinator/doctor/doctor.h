#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coordinator/doctor/checkup.h"
#include "coordinator/doctor/page_probes.h"
#include "coordinator/phases/progress.h"
#include "support/files.h"

namespace toolsweep {

/// The browser of this machine. Each function throws an Error that gives the cause.
class LocalBrowser {
 public:
  virtual ~LocalBrowser() = default;

  /// Says which browser it is.
  virtual std::string Start() = 0;

  /// Registers a tool in an empty page, and calls it as an agent would.
  virtual void ProveWebMcp() = 0;

  /// Loads the page with writes blocked. It may reach `origins` and nothing else.
  virtual PageFacts Visit(const std::string& url, const std::vector<Url>& origins) = 0;
};

/// Runs every probe and reports each as it ends. It starts the apps in `app_ids`; with none, those
/// that have approved tools, or else the main app. It needs no manifest, and writes nothing in the
/// repository itself.
void RunDoctor(const fs::path& root, const std::vector<std::string>& app_ids, LocalBrowser& browser,
               Progress& progress, const std::function<void(const Checkup&)>& report);

}  // namespace toolsweep
