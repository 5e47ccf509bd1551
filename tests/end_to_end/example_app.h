#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shards/manifest.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {

/// What became of each tool of one app of the example monorepo.
struct ExampleOutcome {
  std::vector<std::string> verified;
  std::vector<std::string> gated;
};

/// Takes a copy of examples/helpdesk/apps/<app> from nothing to `done` with every ungated tool
/// approved, and expects no blocker, no flagged hunk and no other status. The app must listen on
/// the port in $PORT. `adjust` may edit the manifest's `app` before the gate.
ExampleOutcome TakeExampleToDone(const std::string& app,
                                 const std::function<void(Json& app)>& adjust = {});

}  // namespace toolsweep
