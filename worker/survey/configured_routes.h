#pragma once

#include <string>
#include <vector>

#include "worker/survey/route_tree.h"

namespace toolsweep {

struct SurveyProblem {
  std::string path;
  std::string reason;
};

/// Adds the routes that the app declares in code. Returns what of that could not be read.
std::vector<SurveyProblem> AddConfiguredRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
