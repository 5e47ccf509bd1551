#include "worker/plan/starter.h"

#include <algorithm>

#include "support/error.h"
#include "support/json.h"
#include "support/paths.h"
#include "worker/plan/starters/catalogue.h"

namespace toolsweep {

const SourceFile& EntryOfApp(Project& project, const Json& app) {
  const std::string entry = StringAt(app, "entry");
  if (!project.files().Contains(entry)) {
    throw Error("the app's `entry` must name the module or page from which the runtime starts");
  }
  return project.Load(entry);
}

RuntimePlace PlaceBesideEntry(Project&, const Json& app) {
  const std::string entry = StringAt(app, "entry");
  std::string_view beside = DirName(entry);
  if ((BaseName(beside) == "pages" || BaseName(beside) == "routes") && !IsHtmlPath(entry)) {
    beside = DirName(beside);
  }
  return {JoinPath(beside, "webmcp"), Extension(entry).starts_with(".ts") ? ".ts" : ".js"};
}

RuntimeStart StartFromEntry(const StartRequest& request) {
  const SourceFile& entry = EntryOfApp(request.project, request.app);
  if (!entry.is_html()) return {{PlanImport(entry, "", request.runtime_index)}};
  // A site of plain pages has no module that all of them load.
  RuntimeStart start;
  for (const std::string& path : request.tool_files) {
    const SourceFile& page = request.project.Load(path);
    if (!page.is_html()) continue;
    start.insertions.push_back(PlanScriptTag(page, SpecifierFrom(path, request.runtime_index)));
  }
  if (!start.insertions.empty()) return start;
  return {{PlanScriptTag(entry, SpecifierFrom(entry.path(), request.runtime_index))}};
}

const Starter& StarterOfApp(const Json& app) {
  static const std::vector<Starter> starters = [] {
    std::vector<Starter> all;
    all.reserve(kStarters.size());
    for (const auto& make : kStarters) all.push_back(make());
    return all;
  }();
  static const Starter usual;
  const std::string stack = StringAt(app, "stack");
  for (const Starter& starter : starters) {
    if (std::count(starter.stacks.begin(), starter.stacks.end(), stack) > 0) return starter;
  }
  return usual;
}

}  // namespace toolsweep
