// Tells a change to a list of the app's data from a change to what is shown.
#pragma once

#include <string_view>

#include "worker/syntax/tree.h"

namespace toolsweep {

/// `[...todos, todo]` and `todos.filter(...)` change the collection `state`, where `true` flips a
/// flag. `value` is the next value, or a function from the previous one to it.
bool ChangesCollection(Node value, std::string_view state);

}  // namespace toolsweep
