#include "worker/survey/angular_routes.h"

#include <re2/re2.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/words.h"
#include "worker/survey/route_content.h"
#include "worker/syntax/languages/angular/workspace.h"

namespace toolsweep {
namespace {

constexpr int kMaxAngularRouteDepth = 40;
constexpr std::size_t kMaxAngularRoutes = 20'000;

/// The module and export of `() => import("./a").then((m) => m.A)`, or of "./a#A".
ImportedName LazyExportIn(Node loader) {
  if (const std::size_t hash = loader.text().find('#'); loader.Is(Syntax::kString)) {
    if (hash == std::string_view::npos) return {};
    return {loader.text().substr(0, hash), loader.text().substr(hash + 1)};
  }
  for (Node node : loader.subtree()) {
    if (!node.Is(Syntax::kCall) || node.first().text() != "import") continue;
    const Node step = node.parent();
    ImportedName lazy{node.child(1).text(), step.Is(Syntax::kMember) ? step.text() : "default"};
    for (Node part : (lazy.name == "then" ? step.next() : Node()).subtree()) {
      if (part.Is(Syntax::kMember) || part.Is(Syntax::kProperty))
        return {lazy.specifier, part.text()};
    }
    return lazy;
  }
  return {};
}

/// By the guards' names or code, and the roles that the route's data hands to them.
Access AccessOfAngularRoute(Evaluator& evaluator, const Value& route) {
  static const NameSet kGuests =
      "guest anonymous unauth* no_auth non_auth not_auth* not_logged logged_out public "
      "redirect_logged already";
  static const NameSet kSessions =
      "auth* login logged session signed access permission* role roles admin protected private "
      "msal";
  static const RE2 kNegated(R"(=>\s*!)");
  Access access;
  for (const char* key : {"canActivate", "canActivateChild", "canMatch", "canLoad"}) {
    const std::string_view guards = route.node.Find(Syntax::kProperty, key).last().source();
    if (HasWord(guards, kGuests) || RE2::PartialMatch(guards, kNegated)) continue;
    access.session = access.session || HasWord(guards, kSessions);
    if (Contains(AsciiLower(guards), "admin")) access.roles = {"admin"};
  }
  const Node data = route.node.Find(Syntax::kProperty, "data").last();
  for (const char* key : {"role", "roles", "expectedRole", "allowedRoles", "authorities"}) {
    for (Node role :
         access.session ? data.Find(Syntax::kProperty, key).last().subtree() : Node().subtree()) {
      if (!role.Is(Syntax::kString) && !role.Is(Syntax::kMember)) continue;
      const std::string_view value = evaluator.Evaluate(role, route.frame).string();
      std::string name = AsciiLower(value.empty() ? role.text() : value);
      if (name.starts_with("role_")) name.erase(0, name.find('_') + 1);
      if (std::ranges::count(access.roles, name) == 0) access.roles.push_back(std::move(name));
    }
  }
  return access;
}

class AngularRouteReader {
 public:
  AngularRouteReader(AppScope& app, ImportGraph& graph, RouteTree& tree)
      : app_(app),
        project_(app.project()),
        graph_(graph),
        tree_(tree),
        evaluator_(project_, LibraryValue) {}

  std::vector<SurveyProblem> Run() {
    static const RE2 kHashes(
        R"(useHash\s*:\s*true|withHashLocation\(|useClass\s*:\s*HashLocationStrategy)");
    const ImportGraph::Modules files = graph_.Reach({graph_.At(app_.entry())});
    // The root's routes come first, since they say where the lazy ones are mounted.
    for (const char* call : {"provideRouter(", "RouterModule.forRoot(", "RouterModule.forChild("}) {
      for (ImportGraph::Module* file : files) {
        if (project_.Mentions(file->path, call)) ReadRouterCalls(file, 0);
      }
    }
    for (ImportGraph::Module* file : files) {
      if (project_.Mentions(file->path, "Hash") &&
          RE2::PartialMatch(BlankComments(project_.Text(file->path)), kHashes))
        tree_.base = "/#";
    }
    return std::move(problems_);
  }

 private:
  void ReadRouterCalls(ImportGraph::Module* file, std::size_t parent) {
    if (!read_.insert(file).second) return;
    for (Node call : project_.Load(file->path).root().subtree()) {
      const Node callee = call.Is(Syntax::kCall) ? call.first() : Node();
      if (callee.text() == "provideRouter" || callee.first().text() == "RouterModule")
        ReadList(evaluator_.Evaluate(call.child(1)), parent);
    }
  }

  /// A lazy module, and the modules that it imports, of which one usually holds its routes.
  void ReadModule(ImportGraph::Module* file, std::size_t parent) {
    const std::string_view text = project_.Text(file->path);
    if (!Contains(text, "@NgModule") || !modules_.insert(file).second) return;
    if (Contains(text, "forChild(")) ReadRouterCalls(file, parent);
    for (const ImportedName& imported : graph_.Outline(file).imports) {
      if (!imported.name.ends_with("Module") && !imported.name.ends_with("Routing")) continue;
      for (ImportGraph::Module* used :
           graph_.Imported(file->path, imported.specifier, imported.name))
        ReadModule(used, parent);
    }
  }

  void ReadList(const Value& routes, std::size_t parent) {
    if (depth_ == kMaxAngularRouteDepth || tree_.routes.size() > kMaxAngularRoutes) {
      if (!std::exchange(gave_up_, true))
        problems_.push_back(SurveyProblem::TooManyRoutes(app_.entry()));
      return;
    }
    ++depth_;
    ForEachOption(routes, [&](const Value& value) {
      if (value.Is(Value::Kind::kObject)) ReadRoute(value, parent);
      for (const Operand& item : value.Is(Value::Kind::kArray) ? value.operands : Operands())
        ReadList(evaluator_.Evaluate(item), parent);
    });
    --depth_;
  }

  /// The files that a route's option brings in. The router's own file shows none of them.
  ImportGraph::Modules Take(Node from, const ImportedName& name) {
    const std::string& path = from.file().path();
    ImportGraph::Modules files = graph_.Imported(path, name.specifier, name.name);
    for (ImportGraph::Module* file : files) graph_.Cut(graph_.At(path), file);
    return files;
  }

  ImportGraph::Modules ComponentOf(const Value& route) {
    if (const Node lazy = route.node.Find(Syntax::kProperty, "loadComponent").last())
      return Take(lazy, LazyExportIn(lazy));
    const Node name = route.node.Find(Syntax::kProperty, "component").last();
    const Node import = name.Is(Syntax::kIdentifier) ? LocalDefinition(name) : Node();
    if (import.Is(Syntax::kSpecifier)) return Take(name, {import.parent().text(), import.text()});
    const Value& type = evaluator_.Get(route, "component");
    if (!type.Is(Value::Kind::kClass)) return {};
    return {graph_.At(type.node.file().path())};
  }

  void ReadRoute(const Value& route, std::size_t parent) {
    if (route.node.Find(Syntax::kProperty, "redirectTo")) return;
    const Value* path = OptionOf(evaluator_.Get(route, "path"), Value::Kind::kString);
    if (const Node written = route.node.Find(Syntax::kProperty, "path");
        written && path == nullptr) {
      return problems_.push_back(SurveyProblem::UnknownRoutePath(written));
    }
    const bool is_aside = path == nullptr || route.node.Find(Syntax::kProperty, "outlet");
    Route entry{.path = JoinRoute(tree_.routes[parent].path,
                                  is_aside ? "" : ReplaceAll(path->text, "**", "*")),
                .parent = parent,
                .splat_may_be_empty = false,
                .access = AccessOfAngularRoute(evaluator_, route),
                .files = ComponentOf(route)};
    entry.is_page = !entry.files.empty();
    app_.NoteRoute(entry.path);
    const std::size_t added = tree_.Add(std::move(entry));
    ReadList(evaluator_.Get(route, "children"), added);
    if (const Node lazy = route.node.Find(Syntax::kProperty, "loadChildren").last())
      ReadLazyChildren(lazy, added);
  }

  void ReadLazyChildren(Node loader, std::size_t parent) {
    const ImportedName lazy = LazyExportIn(loader);
    if (lazy.specifier.empty())
      return ReadList(evaluator_.Call(evaluator_.Evaluate(loader), {}), parent);
    const Value& loaded =
        evaluator_.Evaluate(project_.FindImport(loader.file(), lazy.specifier, lazy.name).node);
    if (!loaded.Is(Value::Kind::kClass)) return ReadList(loaded, parent);
    ReadModule(graph_.At(loaded.node.file().path()), parent);
  }

  AppScope& app_;
  Project& project_;
  ImportGraph& graph_;
  RouteTree& tree_;
  Evaluator evaluator_;
  std::unordered_set<ImportGraph::Module*> read_;
  std::unordered_set<ImportGraph::Module*> modules_;
  std::vector<SurveyProblem> problems_;
  int depth_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::vector<SurveyProblem> AddAngularRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  if (app.entry().empty() || !app.DependsOn("@angular/router")) return {};
  return AngularRouteReader(app, graph, tree).Run();
}

std::vector<std::string_view> AngularUsesOf(Project& project, std::string_view script) {
  static const RE2 kTag(R"(<([a-z]\w*-[\w-]+))", RE2::Latin1);
  const AngularWorkspace& workspace = AngularWorkspace::Of(project);
  std::vector<std::string_view> uses;
  for (const AngularDeclaration* component : workspace.DeclaredIn(script)) {
    if (!component->is_component() || !project.files().Contains(component->view_path())) continue;
    if (!component->inline_template) uses.emplace_back(component->template_path);
    re2::StringPiece markup(project.Text(component->view_path()));
    for (std::string tag; RE2::FindAndConsume(&markup, kTag, &tag);) {
      if (const AngularDeclaration* used = workspace.FindTag(tag, *component))
        uses.emplace_back(used->path);
    }
  }
  return uses;
}

}  // namespace toolsweep
