// Repairs reach the code as integration's batches do: journalled, built, and committed under the
// policy. The manifest learns of one only when it is complete, so a crash takes it back whole.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/phases/heal/repair.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

using Objection = std::optional<std::string>;

/// Applies and records repairs to tools of one app, or says why not and changes nothing. `vet` has
/// the last word, with the new code in place.
Objection ApplyRepairs(Run& run, const std::vector<Repair>& repairs,
                       const std::function<Objection()>& vet = {});

/// Whether ApplyRepairs would write to the work tree.
bool ChangesCode(const Repair& repair);

/// Makes the insertions and table entries of these tools of one app again, as far as their actions
/// are unchanged.
void RestoreIntegration(Run& run, const std::vector<Json*>& tools);

/// What would take back the tool's open repairs.
Repair UndoOf(Run& run, Json& tool);

/// Applies a result of UndoOf.
void UndoRepairs(Run& run, Repair undo);

}  // namespace toolsweep
