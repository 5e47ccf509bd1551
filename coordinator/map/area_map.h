#pragma once

#include <string>
#include <vector>

#include "support/json.h"

namespace toolsweep {

/// A worker's survey of one app. In a list, the main app comes first.
struct AppSurvey {
  std::string app_id;
  Json survey;
};

struct AreaWork {
  std::string area_id;
  Json files;  ///< Entries of a survey's "files".
};

/// The known areas, untouched and in order, then new ones {"id", "app", "paths", "status"} for
/// the files that those do not cover. A new id matches [a-z0-9][a-z0-9-]*; a path is a file, or a
/// folder that ends in "/".
Json MapAreas(const Json& known_areas, const std::vector<AppSurvey>& surveys);

/// One for each area, in the same order. A file goes to the area whose path is the most specific
/// for it, and to none if no area covers it. A package's file goes to one area of each app that
/// uses it.
std::vector<AreaWork> AssignFiles(const Json& areas, const std::vector<AppSurvey>& surveys);

}  // namespace toolsweep
