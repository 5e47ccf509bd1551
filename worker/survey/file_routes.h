#pragma once

#include "worker/survey/route_tree.h"

namespace toolsweep {

/// Adds the routes that the app declares by where its files lie.
void AddFileRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
