#include "worker/survey/configured_routes.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>

#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/survey/conventions.h"
#include "worker/survey/route_reader.h"

namespace toolsweep {
namespace {

constexpr std::string_view kRouterPackages[] = {
    "react-router",    "react-router-dom", "wouter",          "@tanstack/react-router",
    "@solidjs/router", "svelte-routing",   "svelte-navigator"};

/// The calls whose first argument is a list of routes.
constexpr std::string_view kRouterCalls[] = {"createBrowserRouter", "createHashRouter",
                                             "createMemoryRouter", "useRoutes"};

/// The imports that only a file which declares routes has.
constexpr std::string_view kDeclaringNames[] = {"Route", "Routes", "Switch", "createRoute"};

template <typename Range>
bool Lists(const Range& names, std::string_view name) {
  return std::ranges::find(names, name) != std::end(names);
}

class RouterFinder {
 public:
  RouterFinder(AppScope& app, ImportGraph& graph, RouteTree& tree)
      : app_(app),
        graph_(graph),
        tree_(tree),
        manifest_(FindRouteManifest(app)),
        reader_(app.project(), graph, tree, std::string(DirName(manifest_.value_or(""))),
                [this](const ImportGraph::Modules& files, std::size_t route) {
                  for (ImportGraph::Module* file : files) mounted_.push_back({file, route});
                }) {}

  std::vector<SurveyProblem> Run() {
    if (manifest_) {
      Project& project = app_.project();

      reader_.ReadOnce(project.FindExport(Load(*manifest_), "default").node, 0);
      const auto config = FindScript(project.files(), JoinPath(app_.root(), "react-router.config"));
      if (config) tree_.base = BaseOption(project.Text(*config));
    } else {
      ReadRouters();
    }
    for (Node path : reader_.unknown_paths())
      problems_.push_back(SurveyProblem::UnknownRoutePath(path));
    if (reader_.gave_up()) problems_.push_back(SurveyProblem::TooManyRoutes(last_read_));
    return std::move(problems_);
  }

 private:
  struct Mounted {
    ImportGraph::Module* file;
    std::size_t route;
  };

  const SourceFile& Load(std::string_view path) {
    const SourceFile& file = app_.project().Load(path);
    if (!file.problem().empty()) problems_.push_back({file.path(), file.problem()});
    if (!reader_.gave_up()) last_read_ = path;
    return file;
  }

  void ReadRouters() {
    const bool had_routes = tree_.routes.size() > 1;
    // Nearest to the entry first, so that an outer router is read before those that it mounts.
    ImportGraph::Modules files;
    if (!app_.entry().empty()) {
      files = graph_.Reach({graph_.At(app_.entry())});
    } else {
      for (const std::string& path : app_.project().files().Under(app_.root())) {
        if (app_.Owns(path) && app_.RoleOf(path) == FolderRole::kSource) {
          files.push_back(graph_.At(path));
        }
      }
    }
    bool hashes = false;
    bool has_history = false;
    for (ImportGraph::Module* file : files) {
      for (std::string_view name : RouterImports(file)) {
        hashes = hashes || Contains(name, "Hash");
        has_history = has_history || Contains(name, "BrowserRouter");
        if (name.ends_with("Router") && tree_.base.empty()) {
          tree_.base = BaseOption(app_.project().Text(file->path));
        }
      }
      if (!had_routes && DeclaresRoutes(file)) ReadFile(file, 0);
      ReadMountedRouters();
    }
    if (hashes && !has_history) tree_.base = "/#" + tree_.base;
  }

  std::vector<std::string_view> RouterImports(ImportGraph::Module* file) {
    std::vector<std::string_view> names;
    for (const ImportedName& imported : graph_.Outline(file).imports) {
      const auto names_package = [&](std::string_view name) {
        return IsWithin(imported.specifier, name);
      };
      if (std::ranges::any_of(kRouterPackages, names_package)) names.push_back(imported.name);
    }
    return names;
  }

  bool DeclaresRoutes(ImportGraph::Module* file) {
    return std::ranges::any_of(RouterImports(file), [&](std::string_view name) {
      return Lists(kRouterCalls, name) || Lists(kDeclaringNames, name);
    });
  }

  /// Reads each router below the route that is the fewest imports away from it. One walk serves
  /// all routes, so it is linear.
  void ReadMountedRouters() {
    for (; !mounted_.empty(); mounted_.pop_front()) {
      const Mounted at = mounted_.front();
      if (!searched_.insert(at.file).second) continue;
      if (DeclaresRoutes(at.file)) {
        ReadFile(at.file, at.route);
      } else {
        graph_.ForEachUse(at.file, [&](ImportGraph::Module* used) {
          mounted_.push_back({used, at.route});
        });
      }
    }
  }

  void ReadFile(ImportGraph::Module* file, std::size_t parent) {
    if (!read_.insert(file).second) return;

    std::vector<Node> lists;
    std::vector<Node> loose;
    for (Node node : Load(file->path).root().subtree()) {
      const Node import = node.Is(Syntax::kCall) ? LocalDefinition(node.first()) : Node();
      const std::string_view callee = import.Is(Syntax::kSpecifier) ? import.text() : "";
      if (Lists(kRouterCalls, callee)) lists.push_back(node.child(1));
      if (IsRouteList(node)) lists.push_back(node);
      if (callee == "createRoute") loose.push_back(node);
      if (node.Is(Syntax::kElement) && node.text() == "Route") loose.push_back(node);
    }
    // A list with a "/*" route may mount another list of this file.
    std::stable_partition(lists.begin(), lists.end(), [](Node list) {
      static const RE2 kSplat(R"(/\*["'`])");
      return list && RE2::PartialMatch(list.source(), kSplat);
    });
    for (Node list : lists) reader_.ReadOnce(list, parent);
    for (Node route : loose) reader_.ReadOnce(route, parent);
  }

  AppScope& app_;
  ImportGraph& graph_;
  RouteTree& tree_;
  std::optional<std::string> manifest_;
  RouteReader reader_;
  std::unordered_set<ImportGraph::Module*> read_;
  std::deque<Mounted> mounted_;
  std::unordered_set<ImportGraph::Module*> searched_;
  std::string last_read_;
  std::vector<SurveyProblem> problems_;
};

}  // namespace

std::vector<SurveyProblem> AddConfiguredRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  return RouterFinder(app, graph, tree).Run();
}

}  // namespace toolsweep
