// https://github.com/ItalyPaleAle/svelte-spa-router
#include "worker/survey/svelte_routes.h"

#include <re2/re2.h>

#include "worker/survey/route_content.h"

namespace toolsweep {
namespace {

/// `wrap({conditions: [() => auth.isValid]})`
Access AccessOfSpaConditions(Node conditions) {
  static const RE2 kSignedIn(
      R"((?i)(?:=>|return|\[)\s*[\w.$(]*(?:auth|user|logged|session|token))");
  return {conditions && RE2::PartialMatch(conditions.source(), kSignedIn), {}};
}

void AddSpaRoute(Evaluator& evaluator, ImportGraph& graph, RouteTree& tree, Node entry) {
  const Node target = entry.last();
  const Node options = target.Is(Syntax::kCall) ? target.child(1) : Node();
  RouteContent content;
  if (!options) ReadRouteContent(evaluator, graph, target, nullptr, content);
  for (const char* key : {"component", "asyncComponent"})
    ReadRouteContent(evaluator, graph, options.Find(Syntax::kProperty, key).last(), nullptr,
                     content);
  // An object with such keys that leads to no component is a table of something else.
  if (content.files.empty() || !content.files.back()->path.ends_with(".svelte")) return;
  Route route{.path = JoinRoute("/", entry.text()),
              .is_page = true,
              .access = AccessOfSpaConditions(options.Find(Syntax::kProperty, "conditions")),
              .files = std::move(content.files)};
  graph.app().NoteRoute(route.path);
  tree.Add(std::move(route));
  tree.base = "/#";
}

}  // namespace

std::vector<SurveyProblem> AddSvelteRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  static const RE2 kPathKey(R"(["']/[^"'\s]*["']\s*:)", RE2::Latin1);
  std::vector<SurveyProblem> problems;
  if (!app.DependsOn("svelte-spa-router") || app.entry().empty()) return problems;
  Evaluator evaluator(app.project());
  for (const ImportGraph::Module* module : graph.Reach({graph.At(app.entry())})) {
    if (!app.project().Matches(module->path, kPathKey)) continue;
    const SourceFile& file = app.project().Load(module->path);
    if (!file.problem().empty()) problems.push_back({file.path(), file.problem()});
    for (Node node : file.root().subtree()) {
      if (node.Is(Syntax::kProperty) && node.text().starts_with('/'))
        AddSpaRoute(evaluator, graph, tree, node);
    }
  }
  return problems;
}

}  // namespace toolsweep
