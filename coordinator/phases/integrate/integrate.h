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

std::vector<Json*> ToolsToWithdraw(Manifest& manifest);

/// Takes these tools out of the code and rejects them, in any phase. Names those that were there.
std::vector<std::string> RemoveTools(Run& run, const std::vector<std::string>& ids);

/// Takes out of the code the tools that may not stay there. That does not wait for the gate.
void WithdrawTools(Run& run);

/// Begins the batch, and leaves it in the work tree unless it breaks the build of `app` or of
/// another whose code it edits. Then it is taken back, and the result says what broke.
std::optional<std::string> ApplyIfSound(Run& run, Batch& batch, const Json& app);

/// Brings the code into line with the gate's decisions, batch by batch. A tool that cannot be
/// wired, or that breaks the build, is skipped with the reason, and leaves no trace in the code.
void RunIntegration(Run& run);

}  // namespace toolsweep
