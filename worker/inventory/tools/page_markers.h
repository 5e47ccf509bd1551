// Markers for elements that a helper, a macro, another template or a script makes.
#pragma once

#include <string_view>

#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {

/// False if no insertion into the element's file can reach it.
bool AcceptsMarker(Node element);

/// Changes the site to what the element's front end has found to work. A site with any
/// `key_expression` gets the row's key, if the template shows one.
void FitMarkerToPage(Node element, MarkerSite& site);

}  // namespace toolsweep
