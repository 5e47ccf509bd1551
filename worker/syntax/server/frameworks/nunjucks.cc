// https://mozilla.github.io/nunjucks/, behind Express.
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {

const ServerFramework& NunjucksFramework() {
  // Strings, comments and blocks of JavaScript are near enough to Go's for an outline.
  static const ServerFramework kNunjucks{"nunjucks", Tongue::kGo, Tongue::kJinja,
                                         [](ServerApp& app) { return ReadMuxRoutes(app, ".js"); }};
  return kNunjucks;
}

}  // namespace toolsweep
