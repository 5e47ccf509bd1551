#pragma once

#include <vector>

#include "support/json.h"
#include "worker/inventory/tools/marker_site.h"
#include "worker/syntax/project.h"

namespace toolsweep {

/// A formatter breaks a tag that has grown too long into one line per attribute. In the files of a
/// package that uses one, this gives a tool's markers names of 15 characters, in its drive too.
void ShortenMarkers(Project& project, Json& drive, std::vector<MarkerSite>& markers);

}  // namespace toolsweep
