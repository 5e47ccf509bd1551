#pragma once

#include <vector>

#include "worker/survey/route_tree.h"
#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// What a configured route's `element`, `Component` or `lazy` puts on the screen.
struct RouteContent {
  ImportGraph::Modules files;  ///< Outermost first.
  Access access;
  std::vector<Node> nested_routes;  ///< Each `<Routes>` or lone `<Route>` in it.
};

/// Adds what `expression` renders to `content`, parsing no page to find out, and cuts the edges by
/// which the configuration imports those pages.
void ReadRouteContent(Evaluator& evaluator, ImportGraph& graph, Node expression, const Frame* frame,
                      RouteContent& content);

/// The guard that a JSX element's own tag and attributes amount to.
Access AccessOfElement(Node element);

/// True for `<Routes>` and `<Switch>`.
bool IsRouteList(Node node);

/// The initialiser, function or import specifier behind a name in its own file. Absent for a
/// parameter or a global.
Node LocalDefinition(Node identifier);

}  // namespace toolsweep
