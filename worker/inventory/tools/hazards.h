// Actions that no single word gives away: what they do, to what, and where, has to be read
// together.
#pragma once

#include <optional>

#include "worker/inventory/action.h"
#include "worker/inventory/tools/gates.h"

namespace toolsweep {

/// The gate of a server write such as "Restore backup", a merge of records, or a form that sets up
/// the first administrator.
std::optional<Gate> GateOfHazard(const Action& action);

}  // namespace toolsweep
