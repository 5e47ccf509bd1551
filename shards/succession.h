#pragma once

#include "shards/manifest.h"

namespace toolsweep {

/// An action gets a new identity when its handler is rewritten or its file is moved. Where a new
/// tool is plainly the successor of a vanished one, the old entry takes it over, and so keeps its
/// id and what people wrote and decided. A changed contract still goes back to the gate.
void AdoptSuccessors(Manifest& manifest);

}  // namespace toolsweep
