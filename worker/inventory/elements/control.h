#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "worker/inventory/elements/bindings.h"
#include "worker/inventory/elements/markup.h"

namespace toolsweep {

/// What a person does to a control to make its handler run.
enum class Commit : std::uint8_t { kSubmit, kClick, kEnter, kChange, kOther };

/// An element, and then in turn an element of the component that the one before it renders.
using ElementPath = std::vector<Placed>;

/// The real control behind a binding.
struct Control {
  /// From the element that binds the handler, through the components that pass it on, to the
  /// element that calls it.
  ElementPath path;
  /// Further controls that call the handler and are operated in the same way.
  std::vector<ElementPath> others;
  /// If `path` ends in a library's widget with several buttons, a selector for those.
  std::string_view buttons;
  /// Another callback of a call site that the control also calls, and that changes data.
  std::string_view also_causes;
  /// The element of `path` whose words describe the control.
  std::size_t labelled = 0;
  Commit commit = Commit::kOther;
  /// A checkbox or a switch, which is clicked.
  bool is_toggle = false;
  /// The component acts by itself, and only tells its parent through this handler.
  bool only_notifies = false;

  /// An input that acts by itself, on Enter or on a change.
  bool IsLoneInput() const { return commit == Commit::kEnter || commit == Commit::kChange; }
  bool IsPlainClick() const { return commit == Commit::kClick && !is_toggle; }
};

Control FindControl(Context& context, const Binding& binding);

/// An element that a person types in or picks from, going by its tag.
bool IsInputElement(Node element);
bool IsToggleElement(Context& context, const Placed& placed);

}  // namespace toolsweep
