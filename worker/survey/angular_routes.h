#pragma once

#include <string_view>
#include <vector>

#include "worker/survey/route_tree.h"
#include "worker/survey/survey_problem.h"

namespace toolsweep {

/// Adds the routes that the app gives to Angular's router. Returns what could not be read.
std::vector<SurveyProblem> AddAngularRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

/// What a script's components render without importing it: their templates, and the components
/// whose tags stand in those.
std::vector<std::string_view> AngularUsesOf(Project& project, std::string_view script);

}  // namespace toolsweep
