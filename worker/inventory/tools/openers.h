#pragma once

#include <vector>

#include "worker/inventory/tools/step.h"

namespace toolsweep {

/// What has to be pressed to get to a control.
struct Way {
  /// In order, ending with the control. Each knows whether it repeats.
  std::vector<DriveStep> steps;
  /// False if the first lies in a dialog or behind a flag whose opener was not found.
  bool complete = true;
};

/// Finds triggers given as props, as children or by a wrapper, and the controls that set the state
/// that shows a dialog. An opener never changes data itself. `place` is where the control stands.
Way FindWay(Context& context, DriveStep control, const ElementPath& place);

}  // namespace toolsweep
