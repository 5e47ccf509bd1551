#include "worker/survey/app_scope.h"

#include <algorithm>

#include "support/json.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// By the word before the extension, as in "list.test.tsx". "stories.tsx" is a page.
bool HasExcludedSuffix(std::string_view path) {
  static const std::set<std::string_view> kSuffixes = {
      ".test", ".spec",      ".cy",  ".e2e",    ".stories", ".story", ".mock",   ".fixture",
      ".d",    ".generated", ".gen", ".bundle", ".min",     ".pb",    ".config", ".server"};
  path.remove_suffix(Extension(path).size());
  // "src/app/app.config.ts" configures the app, and not a tool.
  const bool is_in_app = Extension(path) == ".config" && Contains(path, "/app/");
  return kSuffixes.contains(Extension(path)) && !is_in_app;
}

/// Below one of these, "build" or "vendor" is the name of a feature.
bool HoldsFeatures(std::string_view name) {
  return name == "features" || name == "components" || name == "pages" || name == "routes" ||
         name == "views" || name == "screens";
}

}  // namespace

AppScope::AppScope(Project& project, const Json& spec)
    : project_(project),
      root_(JoinPath("", StringAt(Member(spec, "app"), "root"))),
      entry_(JoinPath("", StringAt(Member(spec, "app"), "entry"))) {
  if (!project.files().Contains(entry_)) entry_.clear();
  for (const std::string& other : StringsAt(spec, "otherRoots")) {
    std::string folder = JoinPath("", other);
    if (folder != root_ && IsWithin(folder, root_)) inner_roots_.push_back(std::move(folder));
  }
}

bool AppScope::DependsOn(std::string_view package) const {
  return project_.resolver().packages().IsAvailable(root_, package);
}

bool AppScope::Owns(std::string_view path) { return FolderOf(path).owned; }

std::string_view AppScope::PackageOf(std::string_view path) const {
  return project_.resolver().packages().Owner(DirName(path));
}

FolderRole AppScope::RoleOf(std::string_view path) {
  if (path == entry_) return FolderRole::kSource;
  if (!IsScriptPath(path) && !MayHoldMarkup(path)) return FolderRole::kForeign;
  const Folder& folder = FolderOf(path);
  if (!folder.has_interface) return FolderRole::kForeign;
  if (HasExcludedSuffix(path) && !route_files_.contains(path)) return FolderRole::kForeign;
  FolderRole role = FolderRole::kSource;
  for (const std::string& name : folder.suspect_names) {
    if (route_segments_.contains(name) || route_segments_.contains(name + "s")) continue;
    role = std::max(role, name == "public" ? FolderRole::kForeign : RoleOfFolder(name));
  }
  return role;
}

void AppScope::NoteRoute(std::string_view route) {
  for (std::string_view segment : Split(route, '/')) route_segments_.emplace(segment);
}

const AppScope::Folder& AppScope::FolderOf(std::string_view path) {
  const std::string_view name = DirName(path);
  const auto [entry, is_new] = folders_.try_emplace(std::string(name));
  Folder& folder = entry->second;
  if (!is_new) return folder;

  const std::string_view package = PackageOf(path);
  // A manifest written by hand may give the top of a monorepo as the root of an app deep inside.
  const bool in_own_package =
      IsWithin(root_, package) || (!entry_.empty() && package == PackageOf(entry_));
  const auto holds_folder = [&](const std::string& root) { return IsWithin(name, root); };
  folder.owned =
      IsWithin(name, root_) && in_own_package && std::ranges::none_of(inner_roots_, holds_folder);
  folder.has_interface = folder.owned || PackageHasInterface(package);

  const std::size_t known = std::max(package.size(), folder.owned ? root_.size() : 0);
  const std::vector<std::string_view> names = Split(name.substr(known), '/');
  bool among_features = false;
  for (std::string_view part : names) {
    const FolderRole role = RoleOfFolder(part);
    const bool may_be_feature = among_features && role == FolderRole::kForeign &&
                                part != "webmcp" && !Contains(part, "generated");
    if (role != FolderRole::kSource && !may_be_feature) folder.suspect_names.emplace_back(part);
    among_features = among_features || HoldsFeatures(part);
  }
  // A bundler copies its "public" folder as it is; a static site is served from there.
  if (!names.empty() && names[0] == "public" && IsScriptPath(entry_)) {
    folder.suspect_names.emplace_back("public");
  }
  return folder;
}

bool AppScope::PackageHasInterface(std::string_view package) {
  const auto [entry, is_new] = interface_packages_.try_emplace(std::string(package));
  if (is_new) {
    const auto has_markup = [](const std::string& path) {
      return path.ends_with("sx") || (MayHoldMarkup(path) && !IsScriptPath(path));
    };
    entry->second = project_.resolver().packages().Dependency(package, "react") ||
                    std::ranges::any_of(project_.files().Under(package), has_markup);
  }
  return entry->second;
}

}  // namespace toolsweep
