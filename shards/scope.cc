#include "shards/scope.h"

#include <algorithm>

#include "shards/ids.h"
#include "shards/manifest.h"
#include "support/error.h"
#include "support/glob.h"
#include "support/spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsAmong(const std::vector<std::string>& ids, const std::string& id) {
  return ids.empty() || std::find(ids.begin(), ids.end(), id) != ids.end();
}

bool TouchesArea(const std::string& glob, const Json& area) {
  const std::vector<std::string> paths = PathsOf(area);
  return std::any_of(paths.begin(), paths.end(),
                     [&](const std::string& path) { return GlobReaches(glob, path); });
}

}  // namespace

bool Scope::HoldsArea(const Json& area) const {
  const auto touches = [&](const std::string& glob) { return TouchesArea(glob, area); };
  return IsAmong(areas, IdOf(area)) &&
         (paths.empty() || std::any_of(paths.begin(), paths.end(), touches));
}

bool Scope::HoldsTool(const Json& tool) const {
  if (IsWhole()) return true;
  const auto covers = [&](const std::string& glob) { return GlobCovers(glob, OwnFile(tool)); };
  return IsAmong(areas, StringAt(tool, "area")) &&
         (!read_only || MutationOf(tool) == Mutation::kNone) &&
         (paths.empty() || std::any_of(paths.begin(), paths.end(), covers));
}

std::string Scope::Options() const {
  std::string options;
  for (const std::string& area : areas) options += " --area " + ShellWord(area);
  for (const std::string& glob : paths) options += " --path " + ShellWord(glob);
  return read_only ? options + " --read-only" : options;
}

Scope ScopeOf(const Manifest& manifest) {
  const Json& scope = Member(manifest.pipeline(), "scope");
  return {StringsAt(scope, "areas"), StringsAt(scope, "paths"), IsTrue(scope, "readOnly")};
}

void SetScope(Manifest& manifest, const Scope& scope) {
  if (scope.IsWhole()) {
    manifest.pipeline().erase("scope");
  } else {
    manifest.pipeline()["scope"] = {
        {"areas", scope.areas}, {"paths", scope.paths}, {"readOnly", scope.read_only}};
  }
}

void CheckScope(const Manifest& manifest) {
  constexpr std::size_t kMaxListBytes = 600;
  const Scope scope = ScopeOf(manifest);
  const Json& areas = manifest.areas();
  const std::vector<std::string> ids = IdsOf(areas);
  for (const std::string& id : scope.areas) {
    if (std::find(ids.begin(), ids.end(), id) != ids.end()) continue;
    throw InputError("there is no area {}.{} The areas are: {}", id, DidYouMean(id, ids),
                     Shorten(Join(ids, ", "), kMaxListBytes));
  }
  for (const std::string& glob : scope.paths) {
    const auto is_touched = [&](const Json& area) { return TouchesArea(glob, area); };
    if (std::any_of(areas.begin(), areas.end(), is_touched)) continue;
    throw InputError(
        "--path {} matches no area. Give it relative to the folder that holds .webmcpify", glob);
  }
}

}  // namespace toolsweep
