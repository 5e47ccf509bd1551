// Ties a page's scripts to its elements.
#pragma once

#include <string_view>
#include <vector>

#include "worker/inventory/context.h"

namespace toolsweep {

struct Listener {
  /// An element of the page, or a call of `document.createElement`.
  Node target;
  std::string_view event;  // "click" or "onclick"
  Operand handler;
  /// The selector of jQuery's `on("click", ".item", handler)`.
  std::string_view delegate;
  /// The parts of the handler that only run for other elements.
  std::vector<Node> other_branches;
};

/// For a page, the listeners that its inline and linked scripts add to its elements. For any
/// file, also those that its own code adds to elements that it creates.
std::vector<Listener> FindListeners(Context& context, const SourceFile& file);

/// The `onclick="remove(1)"` in markup that the file's scripts build as text. The target is the
/// string; the handler is absent if the file does not define the function.
std::vector<Listener> FindListenersInStrings(Context& context, const SourceFile& file);

/// The elements of `page` that a lookup such as `document.getElementById("x")` gives.
std::vector<Node> ElementsOfLookup(Context& context, const SourceFile& page, const Value& lookup);

}  // namespace toolsweep
