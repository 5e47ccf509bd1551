// Markers for elements that a helper, a macro, another template or a script makes.
#pragma once

#include <string_view>

#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {

/// False if no insertion into the element's file can reach it.
bool AcceptsMarker(Node element);

/// Changes the site to what the element's front end has found to work. Returns the selector that
/// leads from the marker to the element, if they are not the same.
std::string_view FitMarkerToPage(Node element, bool holds_row_key, MarkerSite& site);

}  // namespace toolsweep
