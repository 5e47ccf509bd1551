#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coordinator/phases/integrate/batch.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// Each batch is of one app: a whole area, or up to five tools of several. Read-only tools come
/// first and never share a batch with others.
std::vector<std::vector<Json*>> InBatches(const Manifest& manifest,
                                          const std::vector<Json*>& tools);

/// Begins the batch, and leaves it in the work tree unless it breaks the build of `app` or of
/// another whose code it edits. Then it is taken back, and the result says what broke.
std::optional<std::string> ApplyIfSound(Run& run, Batch& batch, const Json& app);

/// Brings the code into line with the gate's decisions, batch by batch. A tool that cannot be
/// wired, or that breaks the build, is skipped with the reason, and leaves no trace in the code.
void RunIntegration(Run& run);

}  // namespace toolsweep
