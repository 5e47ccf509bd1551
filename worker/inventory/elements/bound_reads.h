#pragma once

#include "worker/inventory/effects/effect.h"

namespace toolsweep {

/// True if what is typed into `input` goes into what the handler of `control` does: the input is
/// shown along with the control, and code that ran reads the value that it is bound to.
bool IsReadBy(const Trace& trace, Node control, Node input);

}  // namespace toolsweep
