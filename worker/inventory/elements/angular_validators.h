#pragma once

#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// Adds what the validators and the first value of a reactive form's control say about its field.
void ApplyAngularValidators(Context& context, Field& field);

}  // namespace toolsweep
