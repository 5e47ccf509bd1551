// An inline editor often deletes its row when it is left empty. A tool that never sends blank text
// only edits.
#pragma once

#include <string_view>

#include "worker/inventory/action.h"

namespace toolsweep {

/// True in the branch of `if (!text)` or `if (text.length > 0)` that is taken for no text.
bool RunsOnlyForBlankText(Node code);

/// True if every call of the callback `name` in the trace's functions runs only for blank text.
bool IsCalledOnlyForBlankText(const Trace& trace, std::string_view name);

/// If blank text makes the action's one text field do something else, forbids it in the field and
/// takes those effects out of the trace. The action's mutation stays as it is.
void RuleOutBlankText(Action& action);

}  // namespace toolsweep
