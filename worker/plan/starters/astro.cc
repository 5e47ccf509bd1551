// Astro: https://docs.astro.build/en/guides/client-side-scripts/
#include "shards/manifest.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/mentions.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

RuntimePlace PlaceInAstroSource(Project& /*project*/, const Json& app) {
  return {JoinPath(RootOf(app), "src/webmcp"), ".ts"};
}

/// Astro bundles a script only if `src` is its one attribute.
Insertion PlanBundledScript(const SourceFile& page, const std::string& runtime_index) {
  const std::string source =
      SpecifierFrom(page.path(), runtime_index).append(Extension(runtime_index));
  Insertion tag = PlanScriptTag(page, source);
  tag.text = ReplaceAll(tag.text, R"( type="module")", "");
  return tag;
}

/// No module is common to all pages, so each layout or page that writes a whole document starts it.
RuntimeStart StartFromAstroDocuments(const StartRequest& request) {
  const SourceFile& entry = EntryOfApp(request.project, request.app);
  RuntimeStart start;
  for (const std::string_view path : FilesMentioning(request.project, entry.path(), "</body>")) {
    if (!path.ends_with(".astro")) continue;
    start.insertions.push_back(
        PlanBundledScript(request.project.Load(path), request.runtime_index));
  }
  if (!start.insertions.empty()) return start;
  // The document comes from a theme, or Astro makes it up.
  for (const std::string& path : request.tool_files) {
    if (!path.ends_with(".astro")) continue;
    start.insertions.push_back(
        PlanBundledScript(request.project.Load(path), request.runtime_index));
  }
  if (start.insertions.empty()) return {{PlanBundledScript(entry, request.runtime_index)}};
  return start;
}

}  // namespace

Starter AstroStarter() {
  return {.stacks = {"astro"},
          .place = PlaceInAstroSource,
          .start = StartFromAstroDocuments,
          .typings = {"webmcp-astro.d.ts"}};
}

}  // namespace toolsweep
