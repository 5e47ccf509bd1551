#pragma once

#include <vector>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// What a person fills in before using a control: a form's fields, the inputs whose values a
/// button's handler reads, or the control itself. Validators are applied; params are unique.
std::vector<Field> FindFields(Context& context, const Control& control, const Trace& trace);

/// What a component reports to a handler such as `(page, perPage) => ...`, where we found no input.
std::vector<Field> FieldsOfCallback(const Trace& trace);

}  // namespace toolsweep
