// Where a stack keeps the runtime, and how its pages come to load it. Each file of starters/
// defines one Starter. A stack that none names gets the defaults.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"
#include "worker/plan/runtime_start.h"
#include "worker/syntax/project.h"

namespace toolsweep {

struct RuntimePlace {
  std::string folder;     ///< Ends in "webmcp". If that is taken, the planner goes one deeper.
  std::string extension;  ///< ".ts" or ".js".
};

struct StartRequest {
  Project& project;
  const Json& app;
  std::string runtime_index;         ///< The module to load, from the repository's root.
  std::set<std::string> tool_files;  ///< The sources of one tool, and the files that it marks.
};

/// Beside the app's entry and in its language, but in no folder whose files would become pages.
RuntimePlace PlaceBesideEntry(Project& project, const Json& app);

/// An import in the app's entry. If that is a page, a script tag in each page of the tool.
RuntimeStart StartFromEntry(const StartRequest& request);

/// Throws an Error if the app names none.
const SourceFile& EntryOfApp(Project& project, const Json& app);

/// Its functions refuse a tool by throwing an Error that says why.
struct Starter {
  std::vector<std::string_view> stacks;
  RuntimePlace (*place)(Project&, const Json& app) = PlaceBesideEntry;
  /// Asked for each tool, which must also name what is `present`: what several tools ask for is
  /// made once, and goes with the last of them.
  RuntimeStart (*start)(const StartRequest&) = StartFromEntry;
  /// Files of templates/typings/ that an app in TypeScript gets besides the ambient types.
  std::vector<std::string_view> typings;
};

const Starter& StarterOfApp(const Json& app);

}  // namespace toolsweep
