// Plain pages load the runtime with a script tag, unless a bundler serves only what it has built.
#include "support/bundled_entry.h"
#include "support/json.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

std::optional<std::string> BundledEntryOfSite(Project& project, const Json& app) {
  return FindBundledEntry(project.files(), project.resolver().packages(), StringAt(app, "entry"));
}

RuntimePlace PlaceInStaticSite(Project& project, const Json& app) {
  const std::optional<std::string> entry = BundledEntryOfSite(project, app);
  return PlaceBesideEntry(project, entry ? Json{{"entry", *entry}} : app);
}

RuntimeStart StartInStaticSite(const StartRequest& request) {
  const std::optional<std::string> entry = BundledEntryOfSite(request.project, request.app);
  if (!entry) return StartFromEntry(request);
  return {{PlanImport(request.project.Load(*entry), "", request.runtime_index)}};
}

}  // namespace

Starter StaticSiteStarter() {
  return {.stacks = {"static-html"}, .place = PlaceInStaticSite, .start = StartInStaticSite};
}

}  // namespace toolsweep
