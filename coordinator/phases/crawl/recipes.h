#pragma once

#include <string>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

/// How to come to a page of `route` while there is no record to show on it, as
/// [{"run": tool}, {"follow": route}]. Null if none of the tools creates such a record.
Json RecipeForRoute(const std::string& route, const std::vector<Json*>& tools);

/// How to give a tool that acts on a row an entry in its empty list, as [{"run": tool}], or null.
Json RecipeForRow(const Json& tool, const std::vector<Json*>& tools);

}  // namespace toolsweep
