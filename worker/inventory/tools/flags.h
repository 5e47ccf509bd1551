// The state that shows and hides a part of a page, and the controls that set it.
#pragma once

#include <optional>
#include <vector>

#include "worker/inventory/tools/step.h"

namespace toolsweep {

/// An expression that has to be truthy, or falsy, for something to be shown.
struct ShowCondition {
  Node expression;
  bool wanted = true;
};

/// What `container` demands before it shows its child `inside`, which is absent if the element is
/// somewhere in the component that `container` renders.
std::vector<ShowCondition> ConditionsOf(Node container, Node inside);

struct Reveal {
  /// The condition is a piece of state that starts out hiding.
  bool is_flag = false;
  /// A control that sets it and changes no data, if one was found.
  std::optional<DriveStep> setter;
};

/// `sites` are the call sites through which the condition's component is seen. `hidden` is what it
/// hides, and `in_dialog` says that a person has to ask for that, whatever the state is called.
Reveal FindReveal(Context& context, const ElementPath& sites, ShowCondition condition, Node hidden,
                  bool in_dialog);

/// True if running the binding's handlers changes no data.
bool IsHarmless(Context& context, const Binding& binding);

}  // namespace toolsweep
