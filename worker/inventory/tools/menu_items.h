#pragma once

#include <optional>

#include "worker/inventory/tools/step.h"

namespace toolsweep {

/// For an item that an object such as `{label: "Archive", onClick}` describes: the element that
/// renders such objects, and the item's names. Nothing if either is unknown.
std::optional<DriveStep> StepOfMenuItem(Context& context, const Binding& binding);

}  // namespace toolsweep
