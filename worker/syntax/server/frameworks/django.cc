// https://docs.djangoproject.com/en/stable/topics/http/urls/
#include <fmt/format.h>

#include <map>
#include <set>

#include "support/text.h"
#include "worker/syntax/server/python_names.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

using DjangoRoutes = std::vector<ServerRoute>;

/// Far more than any site has, and a bound on lists that include each other.
constexpr std::size_t kMaxDjangoRoutes = 20'000;
/// Constants may be made of each other without end.
constexpr int kMaxConstantsOfPattern = 8;

/// The templates that generic views render unless they are told otherwise.
void AddDefaultTemplates(ServerApp& app, ServerRoute& route, std::string_view bases,
                         std::string_view model) {
  static const std::map<std::string_view, std::string_view> kDefaults = {
      {"ListView", "{}_list.html"},
      {"DetailView", "{}_detail.html"},
      {"CreateView", "{}_form.html"},
      {"UpdateView", "{}_form.html"},
      {"DeleteView", "{}_confirm_delete.html"},
      {"LoginView", "registration/login.html"},
      {"PasswordChangeView", "registration/password_change_form.html"},
      {"PasswordResetView", "registration/password_reset_form.html"}};
  for (const auto& [view, name] : kDefaults) {
    if (route.templates.empty() && Contains(bases, view)) {
      AddTemplate(app, route, fmt::format(fmt::runtime(name), AsciiLower(model)));
    }
  }
}

class DjangoUrlReader {
 public:
  explicit DjangoUrlReader(ServerApp& app) : app_(app) {}

  DjangoRoutes Read() {
    const std::vector<std::string_view> files = app_.SourcesEndingIn("urls.py");
    for (const std::string_view file : files) PatternsOf(file);
    DjangoRoutes routes;
    for (const std::string_view file : files) {
      if (!included_.contains(file)) Append(routes, PatternsOf(file));
    }
    return routes;
  }

 private:
  using Lists = std::map<std::string, DjangoRoutes, std::less<>>;

  static void Append(DjangoRoutes& routes, const DjangoRoutes& more) {
    if (routes.size() + more.size() > kMaxDjangoRoutes) return;
    routes.insert(routes.end(), more.begin(), more.end());
  }

  /// Runs the module's assignments in order, since a list may be wrapped in itself.
  const DjangoRoutes& PatternsOf(std::string_view file) {
    const auto [entry, is_new] = modules_.try_emplace(file);
    Lists& lists = entry->second;
    if (!is_new) return lists["urlpatterns"];
    ForEachStatement(app_.Outline(file), [&](const ServerStatement& statement) {
      const std::string target(statement.Target());
      const Term term =
          ReadTerm(target.empty() ? statement.head : statement.Assigned(), Tongue::kPython);
      if (target.empty() && (term.text == "append" || term.text == "extend")) {
        Append(lists[term.receiver().text], RoutesOf(term.At(0), file));
      } else if (!target.empty()) {
        const DjangoRoutes routes = RoutesOf(term, file);
        if (!statement.head.starts_with(target + " +=")) lists[target].clear();
        Append(lists[target], routes);
      }
    });
    return lists["urlpatterns"];
  }

  DjangoRoutes RoutesOf(const Term& term, std::string_view file) {
    if (term.Is(Term::Kind::kName)) return modules_[file][term.text];
    if (term.text == "path" || term.text == "re_path" || term.text == "url") {
      return term.Is(Term::Kind::kCall) ? RoutesOfPath(term, file) : DjangoRoutes();
    }
    DjangoRoutes routes;
    for (const Term& part : term.parts) Append(routes, RoutesOf(part, file));
    return routes;
  }

  /// A pattern may be put together from the module's constants: `rf"{BOOK}/edit$"`.
  std::string PatternText(const Term& pattern, std::string_view file) {
    int constants_left = kMaxConstantsOfPattern;
    return PatternText(pattern, file, constants_left);
  }

  std::string PatternText(const Term& pattern, std::string_view file, int& constants_left) {
    if (pattern.Is(Term::Kind::kName) && constants_left-- > 0) {
      return PatternText(FindAssigned(app_.Outline(file), pattern.text, Tongue::kPython), file,
                         constants_left);
    }
    if (!pattern.Is(Term::Kind::kJoin)) return std::string(pattern.literal());
    std::string text;
    for (const Term& part : pattern.parts) text += PatternText(part, file, constants_left);
    return text;
  }

  DjangoRoutes RoutesOfPath(const Term& path, std::string_view file) {
    const Term& view = path.Given("view", 1);
    if (view.text != "include" && !view.Is(Term::Kind::kList)) {
      ServerRoute route{.path = JoinServerPath("", PatternText(path.At(0), file)),
                        .name = std::string(path.Named("name").literal()),
                        .file = std::string(file)};
      SetView(route, view, file);
      return {route};
    }
    const bool is_pair = view.At(0).At(1).Is(Term::Kind::kText);
    const Term& target = is_pair ? view.At(0).At(0) : view.At(0);
    const std::string_view module = target.Is(Term::Kind::kText)
                                        ? FindPythonModule(app_, target.text, file)
                                        : ModuleNamed(target, file);
    included_.insert(module);
    DjangoRoutes routes = module.empty() ? RoutesOf(view, file) : PatternsOf(module);
    std::string space = view.Named("namespace").text;
    if (space.empty()) space = FindAssigned(app_.Outline(module), "app_name", Tongue::kPython).text;
    for (ServerRoute& route : routes) {
      route.path =
          JoinServerPath(JoinServerPath("", PatternText(path.At(0), file)), route.path.substr(1));
      if (!space.empty() && !route.name.empty()) route.name = space + ":" + route.name;
    }
    return routes;
  }

  std::string_view ModuleNamed(const Term& name, std::string_view file) {
    const std::string_view found = FindPythonName(app_, name.Dotted(), file).file;
    return found == file ? std::string_view() : found;
  }

  void SetView(ServerRoute& route, const Term& view, std::string_view file) {
    const bool is_class = view.text == "as_view";
    if (view.Is(Term::Kind::kCall) && !is_class && view.At(0)) {
      AddGuards(route, view.text);
      return SetView(route, view.At(0), file);
    }
    const Term& name = is_class ? view.receiver() : view;
    route.handler = name.text;
    AddTemplate(app_, route, view.Named("template_name").literal());
    const ServerDefinition handler = FindPythonName(app_, name.Dotted(), file);
    SetHandler(app_, route, handler);
    if (!handler) return AddDefaultTemplates(app_, route, name.text, view.Named("model").text);
    AddDefaultTemplates(app_, route, handler.statement->head,
                        FindAssigned(handler.statement->body, "model", Tongue::kPython).text);
  }

  ServerApp& app_;
  std::map<std::string_view, Lists> modules_;
  std::set<std::string_view> included_;
};

}  // namespace

const ServerFramework& DjangoFramework() {
  static const ServerFramework kDjango{"django", Tongue::kPython, Tongue::kJinja,
                                       [](ServerApp& app) { return DjangoUrlReader(app).Read(); }};
  return kDjango;
}

}  // namespace toolsweep
