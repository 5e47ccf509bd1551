#pragma once

#include "worker/inventory/elements/markup.h"

namespace toolsweep {

/// True for an input of a form whose text counts only once Enter has added it to a list, as a tag
/// does. Never for one whose Enter sends anything.
bool CollectsEntries(Context& context, Node input);

}  // namespace toolsweep
