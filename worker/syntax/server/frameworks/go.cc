// https://pkg.go.dev/html/template
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {

const ServerFramework& GoFramework() {
  static const ServerFramework kGo{"go", Tongue::kGo, Tongue::kGoTemplate,
                                   [](ServerApp& app) { return ReadMuxRoutes(app, ".go"); }};
  return kGo;
}

}  // namespace toolsweep
