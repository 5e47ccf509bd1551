// https://laravel.com/docs/routing
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

struct LaravelAction {
  std::string_view name;
  std::string_view method;
  bool is_of_member;
  std::string_view suffix;
};

constexpr std::array<LaravelAction, 7> kLaravelActions = {{{"index", "GET", false, ""},
                                                           {"create", "GET", false, "create"},
                                                           {"store", "POST", false, ""},
                                                           {"show", "GET", true, ""},
                                                           {"edit", "GET", true, "edit"},
                                                           {"update", "PUT", true, ""},
                                                           {"destroy", "DELETE", true, ""}}};

class LaravelRouteReader {
 public:
  explicit LaravelRouteReader(ServerApp& app) : app_(app) {}

  std::vector<ServerRoute> Read() {
    for (const std::string& file : app_.files().Under(JoinPath(app_.folder().root, "routes"))) {
      file_ = file;
      if (file.ends_with(".php") && !Contains(BaseName(file), "api"))
        ReadBlock(app_.Outline(file), {});
    }
    return std::move(routes_);
  }

 private:
  /// In a group, `handler` is the controller that its routes share.
  static void ApplyOption(ServerRoute& route, std::string_view option, const Term& value) {
    if (option == "prefix") route.path = JoinServerPath(route.path, value.literal());
    if (option == "name" || option == "as") route.name += value.literal();
    if (option == "controller") route.handler = value.receiver().text;
    if (option == "middleware") AddGuards(route, Join(value.Literals(), " "));
  }

  void ReadBlock(const ServerOutline& block, const ServerRoute& group) {
    for (const ServerStatement& statement : block) {
      const Term chain = ReadTerm(statement.head, Tongue::kPhp);
      ServerRoute route = group;
      const Term* first = &chain;
      for (const Term* link = &chain; link->Is(Term::Kind::kCall); link = &link->receiver()) {
        ApplyOption(route, link->text, link->At(0));
        if (link->text == "group") {
          for (const Term& option : link->At(0).arguments()) ApplyOption(route, option.key, option);
        }
        if (link->At(1) && link->text != "where" && link->text != "middleware") first = link;
      }
      if (chain.Link("resource")) {
        AddResource(chain, route);
      } else if (chain.Link("group") || !chain.Is(Term::Kind::kCall)) {
        ReadBlock(statement.body, route);
      } else {
        AddRoute(*first, statement, std::move(route));
      }
    }
  }

  void AddRoute(const Term& call, const ServerStatement& statement, ServerRoute route) {
    const std::size_t skipped = call.text == "match" ? 1 : 0;
    const Term& path = call.At(skipped);
    const Term& action = call.At(skipped + 1);
    if (!path.Is(Term::Kind::kText) || Contains(call.text, "edirect")) return;
    route.method = HttpMethodNamed(call.text);
    route.path = JoinServerPath(route.path, path.text == "/" ? "" : path.text);
    if (call.text == "view" || call.text == "route") {
      AddTemplate(app_, route, ReplaceAll(action.text, ".", "/"));
    } else if (action.Is(Term::Kind::kList)) {
      SetAction(route, action.At(0).receiver().text, action.At(1).text);
    } else if (const std::size_t at = action.text.find('@'); at != std::string::npos) {
      SetAction(route, action.text.substr(0, at), action.text.substr(at + 1));
    } else if (action.Is(Term::Kind::kText)) {
      SetAction(route, std::string(route.handler), action.text);
    } else {
      // A controller with one action, or a Livewire page.
      for (const char* name : {"__invoke", "render"})
        SetAction(route, action.receiver().text, name);
    }
    AddTemplatesNamedIn(app_, route, statement.whole);
    routes_.push_back(std::move(route));
  }

  void AddResource(const Term& chain, const ServerRoute& group) {
    const Term& call = chain.Link("resource");
    const auto lists = [&](std::string_view option, std::string_view action) {
      const Term& link = chain.Link(option);
      const Term& list = link ? (link.At(1) ? link : link.At(0)) : call.At(2).Named(option);
      return list ? std::optional(std::ranges::count(list.Literals(), action) > 0) : std::nullopt;
    };
    std::string all;
    std::string one = group.path;
    for (const std::string_view name : Split(call.At(0).literal(), '.')) {
      all = JoinServerPath(one, name);
      one = JoinServerPath(all, ":" + SingularResource(BaseName(name)));
    }
    const Term& controller = call.At(1).Is(Term::Kind::kText) ? call.At(1) : call.At(1).receiver();
    for (const LaravelAction& action : kLaravelActions) {
      if (lists("only", action.name) == false || lists("except", action.name) == true) continue;
      ServerRoute route = group;
      route.method = action.method;
      route.path = JoinServerPath(action.is_of_member ? one : all, action.suffix);
      route.name.append(BaseName(call.At(0).literal())).append(".").append(action.name);
      SetAction(route, controller.text, action.name);
      routes_.push_back(std::move(route));
    }
  }

  /// Classes in several namespaces may share a name, and then a `use` line tells which is meant.
  std::string_view FileOfClass(const std::string& name) {
    std::string full = name;
    const RE2 use(R"(\buse ([\w\\]+\\)" + RE2::QuoteMeta(name) + ");");
    RE2::PartialMatch(app_.Text(file_), use, &full);
    const std::string path = ReplaceAll(full, "\\", "/") + ".php";
    for (std::size_t at = 0;; at = path.find('/', at) + 1) {
      const std::string_view file = app_.FindSource(path.substr(at), file_);
      if (!file.empty() || path.find('/', at) == std::string::npos) return file;
    }
  }

  void SetAction(ServerRoute& route, const std::string& controller, std::string_view action) {
    const std::string_view file = FileOfClass(controller);
    SetHandler(app_, route, {file, FindDefinition(app_.Outline(file), action)});
  }

  ServerApp& app_;
  std::string_view file_;
  std::vector<ServerRoute> routes_;
};

}  // namespace

const ServerFramework& LaravelFramework() {
  static const ServerFramework kLaravel{"laravel", Tongue::kPhp, Tongue::kPhp, [](ServerApp& app) {
                                          return LaravelRouteReader(app).Read();
                                        }};
  return kLaravel;
}

}  // namespace toolsweep
