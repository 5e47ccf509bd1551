// https://symfony.com/doc/current/routing.html#creating-routes-as-attributes
#include "support/text.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

/// `outer` with each `#[Route]` of the statement applied, one for each.
std::vector<ServerRoute> RoutesOfAttributes(const ServerStatement& statement, ServerRoute outer) {
  std::vector<ServerRoute> routes;
  for (const std::string_view attribute : statement.decorators) {
    if (attribute.starts_with("#[IsGranted")) AddGuards(outer, attribute);
  }
  for (const std::string_view attribute : statement.decorators) {
    const Term call = ReadTerm(attribute.substr(2), Tongue::kPhp);
    if (call.text != "Route") continue;
    ServerRoute& route = routes.emplace_back(outer);
    route.path = JoinServerPath(outer.path, call.Given("path", 0).literal());
    route.name += call.Named("name").literal();
    const std::vector<std::string> methods = call.Named("methods").Literals();
    if (methods.size() == 1) route.method = HttpMethodNamed(methods.front());
  }
  if (routes.empty() && !statement.body.empty() && Contains(statement.head, "class ")) {
    routes.push_back(outer);
  }
  return routes;
}

std::vector<ServerRoute> ReadSymfonyRoutes(ServerApp& app) {
  std::vector<ServerRoute> routes;
  for (const std::string_view file : app.SourcesEndingIn("Controller.php")) {
    for (const ServerStatement& controller : app.Outline(file)) {
      for (const ServerRoute& group : RoutesOfAttributes(controller, {})) {
        for (const ServerStatement& action : controller.body) {
          for (ServerRoute& route : RoutesOfAttributes(action, group)) {
            SetHandler(app, route, {file, &action});
            routes.push_back(std::move(route));
          }
        }
      }
    }
  }
  return routes;
}

}  // namespace

const ServerFramework& SymfonyFramework() {
  static const ServerFramework kSymfony{"symfony", Tongue::kPhp, Tongue::kJinja, ReadSymfonyRoutes};
  return kSymfony;
}

}  // namespace toolsweep
