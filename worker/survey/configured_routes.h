#pragma once

#include <vector>

#include "worker/survey/route_tree.h"
#include "worker/survey/survey_problem.h"

namespace toolsweep {

/// Adds the routes that the app declares in code. Returns what of that could not be read.
std::vector<SurveyProblem> AddConfiguredRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
