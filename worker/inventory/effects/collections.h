// Tells a change to a list of the app's data from a change to what is shown.
#pragma once

#include <string_view>

#include "worker/inventory/effects/tracer.h"

namespace toolsweep {

/// `[...todos, todo]` and `todos.filter(...)` change the collection `state`, where `true` flips a
/// flag. `value` is the next value, or a function from the previous one to it.
bool ChangesCollection(Node value, std::string_view state);

/// Records that a holder of state, such as a signal, is given that value.
void RecordStateChange(Tracer& tracer, std::string_view state, Node value);

}  // namespace toolsweep
