#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "worker/survey/access.h"
#include "worker/survey/import_graph.h"

namespace toolsweep {

/// A page, or a layout around pages, however the app declares it.
struct Route {
  std::string path = "/";  ///< From the app's base, with ":param" and "*".
  std::size_t parent = 0;
  bool is_page = false;
  bool splat_may_be_empty = true;
  Access access;               ///< Its own guards, without those of its parents.
  ImportGraph::Modules files;  ///< What it renders, the page last.
};

struct RouteTree {
  /// A parent comes before its children. The first is the shell that the entry renders.
  std::vector<Route> routes = {Route()};
  /// What the URL has before a route's path: "/admin", "/#".
  std::string base;

  std::size_t Add(Route route) {
    routes.push_back(std::move(route));
    return routes.size() - 1;
  }
};

/// Appends `child` to `parent` unless it is absolute, in our syntax: optional segments are left
/// out, and a parameter loses its constraint.
std::string JoinRoute(std::string_view parent, std::string_view child);

/// An app with a login page has guards, even if we recognise none. In that case this takes every
/// page that is not plainly public to need a session: a public page works with one too.
void PresumeSessions(RouteTree& tree);

/// The literal `basePath` or `basename` that a configuration sets, or the fallback that it gives
/// for an environment variable. Empty if there is none.
std::string BaseOption(std::string_view code);

}  // namespace toolsweep
