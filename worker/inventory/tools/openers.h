#pragma once

#include <vector>

#include "worker/inventory/context.h"

namespace toolsweep {

struct Openers {
  /// The elements to click, in order, to reveal an element.
  std::vector<Node> elements;
  /// False if it lies in a dialog or behind a flag whose opener was not found.
  bool complete = true;
};

/// Finds triggers given as props or children, and the buttons that set the state that shows a
/// dialog. An opener never changes data itself.
Openers FindOpeners(Context& context, Node element);

}  // namespace toolsweep
