// https://router.vuejs.org/guide/
#include "worker/survey/vue_routes.h"

#include <re2/re2.h>

#include "support/packages.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/survey/route_reader.h"

namespace toolsweep {
namespace {

bool IsVueRouterCall(Node node) {
  if (!node.Is(Syntax::kCall) && !node.Is(Syntax::kNew)) return false;
  const Node import = LocalDefinition(node.first());
  return import.Is(Syntax::kSpecifier) && import.parent().text().starts_with("vue-router") &&
         (import.text() == "createRouter" || import.text() == "default");
}

/// A list beside the router's own, which the app adds once it knows the user.
bool IsLaterRouteList(Node node) {
  return node.Is(Syntax::kArray) && node.parent().Is(Syntax::kVariable) &&
         node.first().Find(Syntax::kProperty, "path") &&
         node.first().Find(Syntax::kProperty, "component");
}

/// What the URL has before a route's path, going by the router's options.
std::string BaseOfVueRouter(Node call) {
  static const RE2 kHistory(R"re(mode\s*:\s*["']history|create(?:Web|Memory)History)re",
                            RE2::Latin1);
  static const RE2 kBase(R"re((?:createWebHistory\(|\bbase\s*:)\s*["'](/[^"']+?)/?["'])re",
                         RE2::Latin1);
  const std::string code = BlankComments(call.file().text());
  const bool is_vue2 = call.Is(Syntax::kNew);
  const bool has_history = RE2::PartialMatch(code, kHistory);
  if (!has_history && (is_vue2 || Contains(code, "createWebHashHistory"))) return "/#";
  std::string base;
  RE2::PartialMatch(code, kBase, &base);
  return base;
}

void AddNuxtShell(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  for (const char* folder : {"layouts", "app/layouts", "src/layouts"}) {
    for (const std::string& path : app.project().files().Under(JoinPath(app.root(), folder))) {
      if (path.ends_with(".vue")) tree.routes[0].files.push_back(graph.At(path));
    }
  }
}

}  // namespace

std::vector<SurveyProblem> AddVueRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  if (app.DependsOn("nuxt")) AddNuxtShell(app, graph, tree);
  std::vector<SurveyProblem> problems;
  if (app.entry().empty() || !app.DependsOn("vue-router")) return problems;
  Project& project = app.project();
  RouteReader reader(project, graph, tree, "", [](const ImportGraph::Modules&, std::size_t) {});
  for (ImportGraph::Module* file : graph.Reach({graph.At(app.entry())})) {
    if (!IsScriptPath(file->path) || !project.Mentions(file->path, "vue-router") ||
        !project.Mentions(file->path, "routes"))
      continue;
    const Node root = project.Load(file->path).root();
    const std::size_t before = tree.routes.size();
    for (Node node : root.subtree()) {
      if (!IsVueRouterCall(node)) continue;
      const Node options =
          node.child(1).Is(Syntax::kObject) ? node.child(1) : LocalDefinition(node.child(1));
      reader.ReadOnce(options.Find(Syntax::kProperty, "routes").last(), 0);
      tree.base = BaseOfVueRouter(node);
    }
    for (Node node : (tree.routes.size() > before ? root : Node()).subtree()) {
      if (IsLaterRouteList(node)) reader.ReadOnce(node, 0);
    }
  }
  for (Node path : reader.unknown_paths())
    problems.push_back(SurveyProblem::UnknownRoutePath(path));
  if (reader.gave_up()) problems.push_back(SurveyProblem::TooManyRoutes(app.entry()));
  return problems;
}

}  // namespace toolsweep
