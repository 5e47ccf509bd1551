#pragma once

#include <vector>

#include "worker/survey/route_tree.h"
#include "worker/survey/survey_problem.h"

namespace toolsweep {

/// Adds the routes that the app gives to svelte-spa-router, as a table from paths to components.
/// Returns what could not be read.
std::vector<SurveyProblem> AddSvelteRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
