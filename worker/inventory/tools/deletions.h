// What deletes for good, although neither its request nor its label says "delete".
#pragma once

#include <string>

#include "worker/inventory/action.h"

namespace toolsweep {

/// What shows that the action is such a deletion; else empty.
std::string SignOfUnsaidDeletion(const Action& action);

}  // namespace toolsweep
