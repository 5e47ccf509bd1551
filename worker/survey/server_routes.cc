#include "worker/survey/server_routes.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/paths.h"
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

void ChooseServerSources(AppScope& app, std::set<std::string_view>& paths) {
  static const RE2 kScriptName(R"(([\w.-]+\.m?js)\b)", RE2::Latin1);
  static const RE2 kServedAsIs("(?:^|/)(?:static|staticfiles|public)/");
  const TemplateSite* own = SiteOfApp(app);
  std::set<std::string, std::less<>> linked;
  for (const std::string_view path : TemplatesOfApp(app)) {
    paths.insert(path);
    re2::StringPiece rest(app.project().Text(path));
    for (std::string name; RE2::FindAndConsume(&rest, kScriptName, &name);) linked.insert(name);
  }
  std::erase_if(paths, [&](std::string_view path) {
    // Such folders are full of libraries, and of copies that a build has collected.
    if (IsScriptPath(path))
      return own != nullptr && !linked.contains(BaseName(path)) &&
             RE2::PartialMatch(path, kServedAsIs);
    const TemplateSite* site = TemplateSite::Of(app.project(), path);
    return site != nullptr && site != own;
  });
}

void AddServerRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  TemplateSite& site = *SiteOfApp(app);
  tree.routes[0].files = ModulesRenderedWith(site, graph, {app.entry()});
  std::vector<const ServerRoute*> pages;
  std::vector<const ServerRoute*> frames;
  for (const ServerRoute& route : site.app().routes()) {
    if (!route.Answers("GET") || route.templates.empty()) continue;
    const bool is_frame =
        !route.name.empty() && std::ranges::all_of(route.templates, [&](std::string_view path) {
          return IsOnlyFrame(app.project().Text(path));
        });
    (is_frame ? frames : pages).push_back(&route);
  }
  for (const ServerRoute* page : pages) {
    const ServerRoute& route = *page;
    std::vector<std::string_view> templates = route.templates;
    for (const ServerRoute* frame : frames) {
      const auto links_it = [&](std::string_view path) {
        return Contains(app.project().Text(path), frame->name);
      };
      if (std::ranges::any_of(route.templates, links_it))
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
