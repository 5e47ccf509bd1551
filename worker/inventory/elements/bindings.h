#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "worker/inventory/context.h"

namespace toolsweep {

/// A place where something that a person does is tied to code.
struct Binding {
  enum class Kind : std::uint8_t {
    kElement,
    kMenuItem,  // `node` is the handler's entry in an object such as {label, onClick}.
    kCreated,   // `node` is the call, or the markup in a string, that creates the element.
  };

  Kind kind = Kind::kElement;
  Node node;
  /// The attribute, in React's spelling; for a control without a handler, its natural event.
  std::string_view event;
  /// All that may run when the control is used. Empty if the browser or a parent handles it.
  std::vector<Operand> handlers;
  /// The parts of a delegating handler that only run for other elements.
  std::vector<Node> other_branches;
};

/// Every interactive element of a file, in source order. A page's include those that its scripts
/// listen on, and its scripts' globals become visible to the context's evaluator.
std::vector<Binding> FindBindings(Context& context, const SourceFile& file);

/// The bindings that one element's own attributes make. None for any other node.
std::vector<Binding> BindingsOfElement(Node element);

/// The object in `createElement("button", {onClick}, "Save")`.
bool IsPropsOfCreatedElement(Node object);

/// A component's callbacks that report what happened, rather than what a person asked for.
bool IsLifecycle(std::string_view name);

/// True for the events of the DOM, as opposed to a component's own.
bool IsDomEvent(std::string_view event);

}  // namespace toolsweep
