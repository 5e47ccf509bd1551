#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/inventory/elements/control.h"

namespace toolsweep {

/// One thing that the runtime presses or fills on the way to an action's effect.
struct DriveStep {
  /// The elements that serve. Unless the step repeats, only one is in the page at a time.
  std::vector<ElementPath> paths;
  /// If not empty, what is pressed is the part of those elements that this selector matches.
  std::string_view part;
  /// What it may be called, if the elements also render its neighbours.
  std::vector<std::string> names;
  /// A library renders it away from the last element of the path, which only opens it.
  bool is_detached = false;
  bool is_double_click = false;
  /// It is there once for each row or option, so a key has to say which is meant.
  bool repeats = false;
};

/// For a control, with those of its other forms that are never shown beside it.
DriveStep StepOfControl(Context& context, const Control& control);

/// For the triggers of one widget, as seen through the call sites `sites`.
DriveStep StepOfTriggers(Context& context, const ElementPath& sites,
                         const std::vector<Node>& triggers);

/// Without the call sites that the next element is written inside of, as in a render prop.
ElementPath WithoutHolders(ElementPath path);

}  // namespace toolsweep
