#pragma once

#include <vector>

#include "worker/survey/route_tree.h"
#include "worker/survey/survey_problem.h"

namespace toolsweep {

/// Adds the routes that the app gives to Vue Router, and Nuxt's layouts as part of the shell.
/// Returns what could not be read.
std::vector<SurveyProblem> AddVueRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
