// Which server writes verification may make, and the record that keeps each to one execution.
#pragma once

#include <string>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// False for a server write that nobody has allowed, or whose last outcome is unknown. Such a tool
/// is skipped with a blocker, unless it is verified already and merely may not write again.
bool MayExecute(Run& run, Json& tool);

/// Its test write would go to data that nobody has declared disposable.
bool WritesToProduction(const Manifest& manifest, const Json& tool);

/// The one write that a person allowed against production has been made.
bool IsSpent(const Json& tool);

/// Its write has begun, and nobody has seen how it ended.
bool IsWriting(const Json& tool);

/// Saves the manifest. Only then may the write start: after a crash, nobody can know whether it
/// went out.
void BeginWrite(Run& run, Json& tool);

/// For when the outcome is known.
void EndWrite(Manifest& manifest, Json& tool, bool sent);

/// For when it is not. Nothing is sent again until a person says so.
void LoseWrite(Run& run, Json& tool, const std::string& cause);

}  // namespace toolsweep
