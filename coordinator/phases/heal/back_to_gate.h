// Healing never changes what a person has approved. It asks them again.
#pragma once

#include "coordinator/phases/heal/repair.h"
#include "coordinator/phases/run.h"

namespace toolsweep {

/// For a tool that was approved as harmless, and whose `failure` says that it tried to write. Its
/// entry then describes a server write, which no approval in bulk covers.
void ReturnWriterToGate(Run& run, Json& tool);

/// For a repair whose values change the contract. They become the proposal at the gate.
void ProposeContract(Run& run, Repair repair);

}  // namespace toolsweep
