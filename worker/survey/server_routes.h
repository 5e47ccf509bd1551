#pragma once

#include <span>
#include <string_view>

#include "worker/survey/route_tree.h"

namespace toolsweep {

/// The templates of an app whose server renders its pages; none for any other app.
std::span<const std::string_view> TemplatesOfApp(AppScope& app);

/// True for a template that belongs to another app than this one.
bool IsForeignTemplate(AppScope& app, std::string_view path);

/// Adds a page for each route of such an app that renders a template.
void AddServerRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree);

}  // namespace toolsweep
