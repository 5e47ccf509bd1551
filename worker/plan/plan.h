#pragma once

#include "support/json_fwd.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// Plans the insertions for some tools, and changes nothing. Each tool's action is found afresh, so
/// that a marker cannot land on an element that has moved or changed its effect.
///
/// `spec` has `apps` by name; `tools`, each as {"app", "tool"}; the `runtimes` that apps have
/// already; the `untouchable` paths; and the `submodules`. The result has:
///
///   tools     for each in turn, its `markers`, `start` and `newFiles`, or a `refusal`
///   runtimes  by app: `folder`, `extension`, `typings`, and a `formatIgnore` file to list it in
///   files     by path: the `hash` of its text, its `insertions` in order as [offset, text], and by
///             a marker's offset any comment that these put `above` its line
Json PlanEdits(Project& project, const Json& spec);

}  // namespace toolsweep
