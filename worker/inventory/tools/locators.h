#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/inventory/elements/control.h"

namespace toolsweep {

/// How the runtime can find one element in the page.
struct Locator {
  /// The element that needs a marker; absent if `literal` is the whole selector.
  Node marked;
  /// A selector that the source already provides, below the marked element if there is one.
  std::string literal;
  /// Where in the source the element stands, for finding what is around it.
  Node place;
};

/// A marker goes on the call site, and only if it is known to reach the DOM from there. It goes
/// inside a component only if nothing else renders that component, so that a selector never
/// matches the control of another action.
std::optional<Locator> LocateControl(Context& context, const Control& control);

/// For an element that is only clicked or filled.
std::optional<Locator> LocateElement(Context& context, const Placed& placed);

}  // namespace toolsweep
