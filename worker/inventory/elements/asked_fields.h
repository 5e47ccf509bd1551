#pragma once

#include <vector>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// What the handler asks for in the browser's own dialogs: with `prompt`, or with a file input that
/// it creates. These fields are required, and have neither an element nor a name in the page.
std::vector<Field> FieldsAskedByBrowser(const Trace& trace);

}  // namespace toolsweep
