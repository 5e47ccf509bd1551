// What the readers of routes have in common.
#pragma once

#include <string>
#include <string_view>

#include "worker/syntax/server/server_app.h"

namespace toolsweep {

/// Joins two paths and writes each parameter as ":name", whether it was `<int:id>`, `{id}` or
/// `(?P<id>\d+)`. What is optional is left out.
std::string JoinServerPath(std::string_view prefix, std::string_view path);

/// Sets the route's handler, its code and the templates that this code names.
void SetHandler(ServerApp& app, ServerRoute& route, const ServerDefinition& handler);

/// Adds the templates that `code` renders.
void AddTemplatesNamedIn(ServerApp& app, ServerRoute& route, std::string_view code);
void AddTemplate(ServerApp& app, ServerRoute& route, std::string_view name);

/// Narrows who may use the route by the names of decorators, base classes or middleware.
void AddGuards(ServerRoute& route, std::string_view names);

/// "GET" for "get" and "Get"; empty for a word that is no method of HTTP.
std::string HttpMethodNamed(std::string_view word);

/// Of the nouns that name resources.
std::string SingularResource(std::string_view plural);
std::string PluralResource(std::string_view singular);

/// The routes of Go's muxes and of Express: `router.Get("/path", handler)`.
std::vector<ServerRoute> ReadMuxRoutes(ServerApp& app, std::string_view suffix);

}  // namespace toolsweep
