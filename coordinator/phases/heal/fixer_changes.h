// What counts as one tool's integration, and so what an external fixer may change.
#pragma once

#include <string>

#include "coordinator/phases/heal/repair.h"
#include "coordinator/phases/heal/work_copy.h"

namespace toolsweep {

struct FixerAnswer {
  Repair repair;
  bool changes_contract = false;  ///< The repair's values are then a proposal for the gate.
  std::string refusal;            ///< Why none of it is taken, if so.
};

/// For the fixer: the `keys` of the tool's entry, its `table`, the files that may gain its
/// `markers`, and the `files` that are its own code.
Json WhatMayChange(const Manifest& manifest, const Json& tool);

/// Throws an Error at the first change that lies outside that, or if there is no change.
FixerAnswer ReadFixerChanges(Run& run, Json& tool, const FileChanges& changes);

}  // namespace toolsweep
