#pragma once

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// Plans the insertions for `spec.tools` of `spec.app`, and changes nothing. Each tool's action is
/// found afresh, so that a marker cannot land on an element that has moved or changed its effect.
///
/// The result has, for each tool in turn, its `markers`, `breaks` and `start` insertions or a
/// `refusal`; the `hashes` of the files that the offsets refer to; and `newFiles` that the start
/// needs.
Json PlanEdits(Project& project, const Json& spec);

}  // namespace toolsweep
