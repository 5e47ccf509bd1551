#include "coordinator/phases/detection.h"

#include <algorithm>

#include "coordinator/detect/detect.h"
#include "support/paths.h"

namespace toolsweep {
namespace {

/// The detected app that a main app without an id stands for: another program or a person wrote
/// it, and knew of one app only.
std::string MainAppId(const Json& main_app, const std::vector<Json>& detected) {
  if (main_app.contains("id")) return IdOf(main_app);
  const std::string place = StringAt(main_app, "entry", RootOf(main_app));
  const Json* best = nullptr;
  for (const Json& app : detected) {
    const bool closer = best == nullptr || RootOf(app).size() > RootOf(*best).size();
    if (!place.empty() && IsWithin(place, RootOf(app)) && closer) best = &app;
  }
  return IdOf(best != nullptr ? *best : detected.front());
}

/// An app in a submodule is another repository's.
FileIndex WithoutSubmodules(const Snapshot& snapshot) {
  std::vector<std::string> own = snapshot.files.paths();
  for (const std::string& submodule : snapshot.submodules) {
    const auto first = std::lower_bound(own.begin(), own.end(), submodule + '/');
    own.erase(first, first + std::ssize(snapshot.files.Under(submodule)));
  }
  return {snapshot.files.root(), std::move(own)};
}

}  // namespace

bool RecordApps(Manifest& manifest, const Snapshot& snapshot) {
  std::vector<Json> recorded;
  for (const Json* app : manifest.Apps()) recorded.push_back(*app);
  Detection detection = snapshot.submodules.empty()
                            ? DetectApps(snapshot.files, recorded)
                            : DetectApps(WithoutSubmodules(snapshot), recorded);
  detection.blockers.insert(detection.blockers.end(), snapshot.gaps.begin(), snapshot.gaps.end());
  manifest.SetBlockers("detect", detection.blockers);
  if (detection.apps.empty()) return false;

  Json& document = manifest.document();
  const std::string main_id = MainAppId(document["app"], detection.apps);
  for (const Json& detected : detection.apps) {
    Json& app = IdOf(detected) == main_id ? document["app"] : document["apps"][IdOf(detected)];
    // Another program's commands are written for the folder that holds the state.
    if (app.contains("stack")) app.emplace("root", ".");
    for (const auto& item : detected.items()) app.emplace(item.key(), Json(item.value()));
  }
  return true;
}

void RefreshDetection(Run& run) {
  // Another program's manifest has no findings of ours to bring up to date.
  if (run.manifest().document()["app"].contains("id"))
    RecordApps(run.manifest(), TakeSnapshot(run));
}

}  // namespace toolsweep
