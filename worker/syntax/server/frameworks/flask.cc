// https://flask.palletsprojects.com/en/stable/blueprints/, and the like routers of FastAPI and
// Quart.
#include <map>

#include "support/text.h"
#include "worker/syntax/server/python_names.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

std::string_view PrefixOption(const Term& call) {
  return (call.Named("url_prefix") ? call.Named("url_prefix") : call.Named("prefix")).literal();
}

class FlaskRouteReader {
 public:
  explicit FlaskRouteReader(ServerApp& app) : app_(app) {}

  std::vector<ServerRoute> Read() {
    const std::vector<std::string_view> files = app_.SourcesEndingIn(".py");
    for (const std::string_view file : files) {
      const std::string_view text = app_.Text(file);
      if (Contains(text, "register_blueprint(") || Contains(text, "include_router(")) {
        ReadMounts(file);
      }
    }
    for (const std::string_view file : files) {
      if (!Contains(app_.Text(file), "(\"/") && !Contains(app_.Text(file), "('/")) continue;
      ForEachStatement(app_.Outline(file),
                       [&](const ServerStatement& statement) { ReadStatement(file, statement); });
    }
    return std::move(routes_);
  }

 private:
  void ReadMounts(std::string_view file) {
    ForEachStatement(app_.Outline(file), [&](const ServerStatement& statement) {
      const Term call = ReadTerm(statement.head, Tongue::kPython);
      if (PrefixOption(call).empty()) return;
      mounts_[FindPythonName(app_, call.At(0).Dotted(), file).statement] = PrefixOption(call);
    });
  }

  void ReadStatement(std::string_view file, const ServerStatement& statement) {
    for (const std::string_view decorator : statement.decorators) {
      const Term call = ReadTerm(decorator.substr(1), Tongue::kPython);
      if (call.text == "route" || !HttpMethodNamed(call.text).empty()) {
        Add(call, file, {file, &statement});
      }
    }
    if (!Contains(statement.head, ".add_url_rule(")) return;
    const Term call = ReadTerm(statement.head, Tongue::kPython);
    const Term& view = call.Given("view_func", 2);
    const Term& name = view.text == "as_view" ? view.receiver() : view;
    Add(call, file, FindPythonName(app_, name.Dotted(), file));
  }

  void Add(const Term& call, std::string_view file, const ServerDefinition& handler) {
    if (!call.At(0).Is(Term::Kind::kText)) return;
    const ServerStatement* router = FindPythonName(app_, call.receiver().Dotted(), file).statement;
    const Term made = router != nullptr ? ReadTerm(router->Assigned(), Tongue::kPython) : Term();
    const auto mount = router != nullptr ? mounts_.find(router) : mounts_.end();
    ServerRoute route{.method = HttpMethodNamed(call.text)};
    route.path = JoinServerPath(
        JoinServerPath("", mount != mounts_.end() ? mount->second : PrefixOption(made)),
        call.At(0).text);
    const std::vector<std::string> methods = call.Named("methods").Literals();
    if (methods.size() == 1) route.method = HttpMethodNamed(methods.front());
    SetHandler(app_, route, handler);
    route.name = call.Named("endpoint") ? call.Named("endpoint").text : route.handler;
    // The dot of "blueprint.view" is a namespace's, which templates may leave out.
    if (made.text == "Blueprint") route.name = made.At(0).text + ":" + route.name;
    routes_.push_back(std::move(route));
  }

  ServerApp& app_;
  std::map<const ServerStatement*, std::string> mounts_;
  std::vector<ServerRoute> routes_;
};

}  // namespace

const ServerFramework& FlaskFramework() {
  static const ServerFramework kFlask{"flask", Tongue::kPython, Tongue::kJinja,
                                      [](ServerApp& app) { return FlaskRouteReader(app).Read(); }};
  return kFlask;
}

}  // namespace toolsweep
