#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/inventory/tools/scopes.h"
#include "worker/inventory/tools/step.h"

namespace toolsweep {

/// How the runtime can find one element in the page.
struct Locator {
  /// The element that needs a marker; absent if `literal` is the end of the selector.
  Node marked;
  /// A selector that the source already provides, below the marked element if there is one.
  std::string literal;
  /// Where in the source the element stands, for finding what is around it.
  Node place;
  /// The call sites that tell this use of a shared component from the others, outermost first.
  std::vector<ControlScope> scopes;
  /// Other actions go through `marked` too.
  bool is_shared = false;
  /// The selector also matches other actions' controls, so only one that has just been opened
  /// counts.
  bool needs_reveal = false;
};

/// A marker goes on the call site, if it is known to reach the DOM from there, or inside a
/// component that nothing else renders. A control inside a shared component is found by the markers
/// of its call sites together with its own, so a selector never matches another action's control.
/// `control` is null for what is only pressed on the way.
std::optional<Locator> LocateStep(Context& context, const DriveStep& step, const ElementPath& path,
                                  const Control* control);

/// For an element that is only clicked, filled or read. It has no scopes.
std::optional<Locator> LocateElement(Context& context, const Placed& placed);

}  // namespace toolsweep
