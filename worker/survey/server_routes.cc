#include "worker/survey/server_routes.h"

#include <algorithm>

#include "support/text.h"
#include "worker/syntax/languages/pages/template_site.h"

namespace toolsweep {
namespace {

TemplateSite* SiteOfApp(AppScope& app) { return TemplateSite::Of(app.project(), app.entry()); }

/// The templates and all that they extend or include, the first of them last.
ImportGraph::Modules ModulesRenderedWith(TemplateSite& site, ImportGraph& graph,
                                         const std::vector<std::string_view>& templates) {
  ImportGraph::Modules modules;
  for (const std::string_view page : templates) {
    for (const std::string_view path : site.RenderedWith(page)) modules.push_back(graph.At(path));
  }
  std::ranges::reverse(modules);
  return modules;
}

}  // namespace

std::span<const std::string_view> TemplatesOfApp(AppScope& app) {
  TemplateSite* site = SiteOfApp(app);
  return site != nullptr ? std::span(site->app().folder().templates)
                         : std::span<const std::string_view>();
}

bool IsForeignTemplate(AppScope& app, std::string_view path) {
  if (IsScriptPath(path)) return false;
  const TemplateSite* site = TemplateSite::Of(app.project(), path);
  return site != nullptr && site != SiteOfApp(app);
}

void AddServerRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  TemplateSite& site = *SiteOfApp(app);
  tree.routes[0].files = ModulesRenderedWith(site, graph, {app.entry()});
  std::vector<const ServerRoute*> pages;
  std::vector<const ServerRoute*> frames;
  for (const ServerRoute& route : site.app().routes()) {
    if (!route.Answers("GET") || route.templates.empty()) continue;
    const bool is_frame =
        !route.name.empty() && IsOnlyFrame(app.project().Text(route.templates.front()));
    (is_frame ? frames : pages).push_back(&route);
  }
  for (const ServerRoute* page : pages) {
    const ServerRoute& route = *page;
    std::vector<std::string_view> templates = route.templates;
    for (const ServerRoute* frame : frames) {
      if (Contains(app.project().Text(route.templates.front()), frame->name))
        templates.push_back(frame->templates.front());
    }
    app.NoteRoute(route.path);
    tree.Add({.path = route.path,
              .is_page = true,
              .access = {route.needs_session, route.roles},
              .files = ModulesRenderedWith(site, graph, templates)});
  }
}

}  // namespace toolsweep
