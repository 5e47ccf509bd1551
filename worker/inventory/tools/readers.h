// Tools that read what a page shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"
#include "worker/inventory/elements/displays.h"
#include "worker/inventory/tools/marker_site.h"

namespace toolsweep {

struct Reader {
  /// Best first; never empty.
  std::vector<std::string> ids;
  std::string description;
  Json drive;
  std::vector<MarkerSite> markers;
};

/// Nothing if no word tells what the data is, or if no marker can reach it. Markers are named
/// after `identity`.
std::optional<Reader> ReaderOf(Context& context, const Display& display, std::string_view identity);

}  // namespace toolsweep
