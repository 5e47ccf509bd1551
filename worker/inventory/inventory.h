// The inventory: what a person can do in an app's files, as complete tool entries.
//
// elements/ finds what is bound to what, effects/ follows a handler to what it does, action.h
// joins the two, and tools/ writes the entry. Results depend only on the repository's files.
#pragma once

#include <string_view>
#include <vector>

#include "support/json.h"
#include "worker/inventory/tools/marker_site.h"
#include "worker/syntax/project.h"

namespace toolsweep {

class Context;
struct FileActions;

/// What one entry of the app's survey adds to its area's shard: {"tools", "coverage", "problems"}.
Json InventoryFile(Project& project, const Json& app, const Json& file, std::string_view area);

/// The same, for a caller that has run FindActions on the file, with `context` and nothing since.
Json InventoryOfActions(Context& context, const FileActions& found, const Json& app,
                        const Json& file, std::string_view area);

struct Discovery {
  Json tool;
  std::vector<MarkerSite> markers;
};

/// The tools of one entry of the survey, with the markers that each one's drive relies on. A
/// tool's identity, schema and drive stay the same when markers are inserted or lines move.
std::vector<Discovery> DiscoverIn(Project& project, const Json& app, const Json& file);

}  // namespace toolsweep
