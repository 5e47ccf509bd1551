#pragma once

#include "worker/inventory/effects/effect.h"

namespace toolsweep {

/// The node itself, or the nearest dialog around it that is more than a dialog's part.
Node WholeDialogAround(Node node);

/// True if code that ran, other than to load data again, reads the variable or member `bound`.
bool IsMentionedBy(const Trace& trace, Node bound);

/// True if what is typed into `input` goes into what the handler of `control` does: the input is
/// shown along with the control, and code that ran reads the value that it is bound to.
bool IsReadBy(const Trace& trace, Node control, Node input);

}  // namespace toolsweep
