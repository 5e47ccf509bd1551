#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"
#include "worker/inventory/action.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {

/// How the runtime operates an action's real controls.
struct Wiring {
  /// Null if it cannot, and then `unwired` says why.
  Json drive;
  std::string unwired;
  std::vector<MarkerSite> markers;
  /// What each of the drive's `open` says, or empty where that is not known.
  std::vector<std::string> opener_labels;
  bool is_row = false;
  /// A person has to open the dialog before the tool appears.
  bool needs_opening = false;
};

/// Markers are named after the tool's `id` and `identity`.
Wiring WireAction(Context& context, const Action& action, std::string_view id,
                  std::string_view identity);

}  // namespace toolsweep
