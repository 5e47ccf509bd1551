// Next.js with the app router: https://nextjs.org/docs/app
#include "shards/manifest.h"
#include "support/embedded.h"
#include "support/error.h"
#include "support/lint_header.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

/// Inside app/, the table of an area named "route" or "sitemap" would be served.
RuntimePlace PlaceBesideNextAppFolder(Project& project, const Json& app) {
  RuntimePlace place = PlaceBesideEntry(project, app);
  for (const char* routes : {"app", "src/app"}) {
    const std::string folder = JoinPath(RootOf(app), routes);
    if (IsWithin(place.folder, folder)) place.folder = JoinPath(DirName(folder), "webmcp");
  }
  return place;
}

/// Importing from a server component runs nothing in the browser, so it renders a client one.
RuntimeStart StartFromNextLayout(const StartRequest& request) {
  const SourceFile& layout = EntryOfApp(request.project, request.app);
  const Node body = FindElement(layout, "body");
  if (!body || !body.source().ends_with("</body>")) {
    throw Error("{} renders no <body> from which the runtime could start", layout.path());
  }
  const std::size_t close = body.end() - std::string_view("</body>").size();
  const std::string element = "<WebMcpTools />";
  const std::string name = fmt::format("client{}", Extension(request.runtime_index));
  const std::string component = JoinPath(DirName(request.runtime_index), name);
  return {{PlanImport(layout, "{ WebMcpTools } from ", component),
           PlanLastChild(layout, close, element, Contains(layout.text(), element))},
          {{component, std::string(kLintHeader).append(TemplateText("starters/" + name))}}};
}

}  // namespace

Starter NextAppStarter() {
  return {.stacks = {"next-app"},
          .place = PlaceBesideNextAppFolder,
          .start = StartFromNextLayout,
          .typings = {"webmcp-jsx.d.ts"}};
}

}  // namespace toolsweep
