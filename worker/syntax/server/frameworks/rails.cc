// https://guides.rubyonrails.org/routing.html
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

struct RailsAction {
  std::string_view name;
  std::string_view method;
  bool is_of_member;
  /// Both ends the path and starts the name.
  std::string_view word;
};

constexpr std::array<RailsAction, 7> kRailsActions = {{{"index", "GET", false, ""},
                                                       {"create", "POST", false, ""},
                                                       {"new", "GET", false, "new"},
                                                       {"edit", "GET", true, "edit"},
                                                       {"show", "GET", true, ""},
                                                       {"update", "PATCH", true, ""},
                                                       {"destroy", "DELETE", true, ""}}};

std::string Underscored(std::string_view first, std::string_view second) {
  return std::string(first).append(first.empty() || second.empty() ? "" : "_").append(second);
}

struct RailsPlace {
  std::string path;
  std::string name;
};

struct RailsScope {
  RailsPlace place;
  /// Of the resource around it.
  RailsPlace member;
  RailsPlace collection;
  std::string module;
  std::string controller;
  bool names_verb_first = false;
  ServerRoute guards;
};

class RailsRouteReader {
 public:
  explicit RailsRouteReader(ServerApp& app) : app_(app) {}

  std::vector<ServerRoute> Read() {
    const std::string config = JoinPath(app_.folder().root, "config/routes");
    ReadBlock(app_.Outline(config + ".rb"), {});
    for (const std::string& file : app_.files().Under(config)) ReadBlock(app_.Outline(file), {});
    return std::move(routes_);
  }

 private:
  void ReadBlock(const ServerOutline& block, const RailsScope& scope) {
    for (const ServerStatement& statement : block) {
      const Term call = ReadTerm(statement.head, Tongue::kRuby);
      if (call.text == "resources" || call.text == "resource") {
        for (std::size_t at = 0; call.At(at); ++at) {
          ReadBlock(statement.body, AddResource(call, call.At(at).text, scope));
        }
      } else if (!HttpMethodNamed(call.text).empty() || call.text == "match" ||
                 call.text == "root") {
        AddRoute(call, Within(call.Named("on").text, scope));
      } else {
        ReadBlock(statement.body, Within(call.text, Narrowed(call, scope)));
      }
    }
  }

  static RailsScope Within(std::string_view part, RailsScope scope) {
    if (part != "member" && part != "collection") return scope;
    scope.place = part == "member" ? scope.member : scope.collection;
    scope.names_verb_first = true;
    return scope;
  }

  static RailsScope Narrowed(const Term& call, RailsScope scope) {
    if (call.text.starts_with("authenticate")) scope.guards.needs_session = true;
    if (call.text != "namespace" && call.text != "scope") return scope;
    const auto option = [&](std::string_view name) {
      return (call.Named(name) || call.text == "scope" ? call.Named(name) : call.At(0)).literal();
    };
    scope.place = {JoinServerPath(scope.place.path, call.Given("path", 0).literal()),
                   Underscored(scope.place.name, option("as"))};
    scope.module = JoinPath(scope.module, option("module"));
    return scope;
  }

  RailsScope AddResource(const Term& call, const std::string& name, RailsScope scope) {
    const bool is_single = call.text == "resource";
    const std::string called = call.Named("as") ? call.Named("as").text : name;
    const std::string one = is_single ? called : SingularResource(called);
    const std::string path =
        JoinServerPath(scope.place.path, call.Named("path") ? call.Named("path").text : name);
    scope.collection = {path, Underscored(scope.place.name, called)};
    scope.member = {is_single ? path : JoinServerPath(path, ":id"),
                    Underscored(scope.place.name, one)};
    scope.module = JoinPath(scope.module, call.Named("module").literal());
    scope.controller =
        call.Named("controller") ? call.Named("controller").text : PluralResource(name);
    for (const RailsAction& action : kRailsActions) {
      const auto lists = [&](std::string_view option) {
        return std::ranges::count(call.Named(option).Literals(), action.name) > 0;
      };
      if ((call.Named("only") && !lists("only")) || lists("except")) continue;
      if (is_single && action.name == "index") continue;
      const RailsPlace& place = action.is_of_member ? scope.member : scope.collection;
      Add(scope, action.method,
          {JoinServerPath(place.path, action.word),
           Underscored(action.word, action.word.empty() ? place.name : scope.member.name)},
          scope.controller, action.name);
    }
    scope.place = {is_single ? path : JoinServerPath(path, ":" + one + "_id"), scope.member.name};
    scope.names_verb_first = is_single;
    return scope;
  }

  /// `get "about", to: "pages#about"`, `get "about" => "pages#about"` or `get :preview`.
  void AddRoute(const Term& call, const RailsScope& scope) {
    if (call.arguments().empty()) return;
    const Term& first = call.arguments().front();
    const bool is_root = call.text == "root";
    const std::string path = is_root ? "" : first.key.empty() ? first.text : first.key;
    std::string target = call.Named("to") ? call.Named("to").text : first.text;
    if (target == "redirect") return;
    std::string controller =
        call.Named("controller") ? call.Named("controller").text : scope.controller;
    if (const std::size_t mark = target.find_last_of("#/"); mark != std::string::npos) {
      if (mark > 0) controller = target.substr(0, mark);
      target.erase(0, mark + 1);
    }
    std::string name = is_root ? "root" : Join(SlugWords(path), "_");
    if (call.Named("as")) name = call.Named("as").text;
    Add(scope, is_root ? "GET" : HttpMethodNamed(call.text),
        {JoinServerPath(scope.place.path, path), scope.names_verb_first
                                                     ? Underscored(name, scope.place.name)
                                                     : Underscored(scope.place.name, name)},
        controller, call.Named("action") ? call.Named("action").text : target);
  }

  static std::vector<std::string> SlugWords(const std::string& path) {
    if (Contains(path, ":")) return {};
    const std::vector<std::string_view> words = Split(path, '/');
    return {words.begin(), words.end()};
  }

  void Add(const RailsScope& scope, std::string_view method, const RailsPlace& place,
           std::string_view controller, std::string_view action) {
    ServerRoute route = scope.guards;
    route.method = method;
    route.path = place.path;
    route.name = place.name;
    const std::string folder = JoinPath(scope.module, controller);
    const std::string_view file = app_.FindSource("controllers/" + folder + "_controller.rb", "");
    SetHandler(app_, route, {file, FindDefinition(app_.Outline(file), action)});
    route.handler = action;
    AddTemplate(app_, route, JoinPath(folder, action));
    static const RE2 kRendered(
        R"re(\brender[ (]+(?:action: |:action => |template: )?[:"']([\w/]+)[^\w/ ])re");
    re2::StringPiece rest(route.code);
    for (std::string name; RE2::FindAndConsume(&rest, kRendered, &name);) {
      AddTemplate(app_, route, Contains(name, "/") ? name : JoinPath(folder, name));
    }
    AddFilters(route, app_.FindSource("controllers/application_controller.rb", file));
    AddFilters(route, file);
    routes_.push_back(std::move(route));
  }

  void AddFilters(ServerRoute& route, std::string_view controller) {
    ForEachStatement(app_.Outline(controller), [&](const ServerStatement& statement) {
      const bool skips = statement.head.starts_with("skip_before_action") ||
                         statement.head.starts_with("allow_unauthenticated") ||
                         statement.head.starts_with("skip_authentication");
      if (statement.head == "include Authentication") route.needs_session = true;
      if (!skips && !statement.head.starts_with("before_action")) return;
      const Term call = ReadTerm(statement.head, Tongue::kRuby);
      const auto lists = [&](std::string_view option) {
        return std::ranges::count(call.Named(option).Literals(), route.handler) > 0;
      };
      if ((call.Named("only") && !lists("only")) || lists("except") || call.Named("if")) return;
      ServerRoute guarded;
      AddGuards(skips ? guarded : route, call.At(0).literal());
      if (skips && (guarded.needs_session || !call.At(0))) route.needs_session = false;
    });
  }

  ServerApp& app_;
  std::vector<ServerRoute> routes_;
};

}  // namespace

const ServerFramework& RailsFramework() {
  static const ServerFramework kRails{"rails", Tongue::kRuby, Tongue::kRuby,
                                      [](ServerApp& app) { return RailsRouteReader(app).Read(); }};
  return kRails;
}

}  // namespace toolsweep
