#pragma once

#include <string>

#include "worker/inventory/context.h"

namespace toolsweep {

/// A `map` callback or a table's cell renderer.
bool RendersRows(Node node);

/// The function that renders an element once for each row, here or around a call site.
/// Absent if the element is shown once.
Node RowRendererOf(Context& context, Node element);

/// An expression, valid at `element`, for the key of its row; empty if none is in scope.
std::string RowKeyAt(Context& context, Node element);

}  // namespace toolsweep
