#pragma once

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// Plans the insertions for some tools, and changes nothing. Each tool's action is found afresh, so
/// that a marker cannot land on an element that has moved or changed its effect.
///
/// `spec` has `apps` by name; `tools`, each as {"app", "tool"}; the `runtimes` that apps have
/// already; and the `untouchable` paths. The result has:
///
///   tools     for each in turn, its `markers`, `start` and `newFiles`, or a `refusal`
///   runtimes  by app: `folder`, `extension` and `typings`
///   files     by path: the `hash` of its text, and its `insertions` as [offset, text], in order
Json PlanEdits(Project& project, const Json& spec);

}  // namespace toolsweep
