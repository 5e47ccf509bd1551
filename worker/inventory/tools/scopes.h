// How a marker on a call site comes to stand around the controls of a component that drops it.
#pragma once

#include <cstdint>
#include <optional>

#include "worker/inventory/elements/control.h"

namespace toolsweep {

struct ControlScope {
  enum class Kind : std::uint8_t {
    kAncestor,  // It lands on an element of the page that holds the control.
    kCarried,   // The runtime copies it from the framework's tree onto the control.
    kStyled,    // It is a CSS variable, for which the compiler adds an element without a box.
  };

  Kind kind = Kind::kAncestor;
  Node element;
  /// Other actions go through this element too.
  bool is_shared = false;
};

/// True if the runtime can carry a marker from this element, also through portals.
bool CarriesMarkers(Node element);

/// True if an attribute on the element lands on an element of the page.
bool RendersAttributes(Context& context, const Placed& placed);

/// A scope that holds `inner` of this use of the component, and of no other. `inner` is absent if
/// the site is a library's.
std::optional<ControlScope> ScopeOfSite(Context& context, const Placed& site, const Placed& inner);

/// The nearest element with a tag around a node, in its own component.
Node TagAround(Node node);

}  // namespace toolsweep
