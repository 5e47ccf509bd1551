#pragma once

#include <string_view>
#include <vector>

#include "support/json.h"
#include "worker/inventory/action.h"
#include "worker/inventory/elements/displays.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {

struct ToolPlace {
  std::string_view identity;
  std::string_view area;
  /// {"path", "auth"} of the page that best shows the action's file, or null.
  const Json& route;
};

/// The manifest's entry for an action. `markers` receives those that its drive relies on.
Json ToolEntry(Context& context, const Action& action, const ToolPlace& place,
               std::vector<MarkerSite>& markers);

/// The same for a tool that reads what is displayed. Null if it gets none.
Json ReaderEntry(Context& context, const Display& display, const ToolPlace& place,
                 std::vector<MarkerSite>& markers);

}  // namespace toolsweep
