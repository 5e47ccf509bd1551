// Requests that an element states in its attributes, as with htmx, Turbo and Livewire.
#pragma once

#include <string>
#include <string_view>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/markup.h"

namespace toolsweep {

/// The event on which a person makes the element send its request; empty if it states none.
std::string_view EventOfDeclaredRequest(Node element);

/// False if the element states none.
bool AddDeclaredRequest(Context& context, Node element, Trace& trace);

/// Adds the names by which the server knows the element's request.
void AddHandlerNames(Node element, Effect& request);

/// What the element asks before it sends a write, and what its form says that the write destroys.
std::string WarningsOf(Context& context, Node element);

}  // namespace toolsweep
