// What a control promises to do counts where its code does not show it.
#pragma once

#include <string_view>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// A call that could not be followed is taken for a write if it is all that a form's submission,
/// or a control labelled like "Accept request", does.
void WeighUnseenCalls(Context& context, const Binding& binding, Trace& trace);

/// A GET behind a label such as "Delete account" is a write.
void WeighReads(std::string_view label, Trace& trace);

}  // namespace toolsweep
