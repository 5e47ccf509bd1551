#pragma once

#include <set>
#include <span>
#include <string_view>

#include "worker/survey/route_tree.h"

namespace toolsweep {

/// The templates of an app whose server renders its pages; none for any other app.
std::span<const std::string_view> TemplatesOfApp(AppScope& app);

/// Adds the app's templates to its source files, and takes out those of other apps and the static
/// scripts that none of its templates links.
void ChooseServerSources(AppScope& app, std::set<std::string_view>& paths);

/// Adds a page for each route of such an app that renders a template.
void AddServerRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
