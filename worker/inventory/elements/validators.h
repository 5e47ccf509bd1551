#pragma once

#include <vector>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// Adds what the form's schema and its default values say about each field, and any
/// field that the schema requires but the markup did not show.
void ApplyValidator(Context& context, const Control& control, const Trace& trace,
                    std::vector<Field>& fields);

}  // namespace toolsweep
