#include "coordinator/detect/detect.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "coordinator/detect/auth_signs.h"
#include "coordinator/detect/blockers.h"
#include "support/folder_role.h"
#include "support/paths.h"
#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

struct Contender {
  AppFolder folder;
  std::vector<std::string_view> sources;
};

/// The app's own scripts, pages and components, without those of the apps inside it.
std::vector<std::string_view> SourcesOf(const FileIndex& files, const AppFolder& app,
                                        const std::vector<AppFolder>& all) {
  std::vector<std::string_view> inner;
  for (const AppFolder& other : all) {
    if (other.root != app.root && IsWithin(other.root, app.root)) inner.push_back(other.root);
  }
  std::vector<std::string_view> sources = app.templates;
  for (std::string_view path : files.Under(app.root)) {
    if (std::ranges::binary_search(app.templates, path)) continue;
    const std::string_view extension = Extension(path);
    if (!IsScriptPath(path) && extension != ".html" && extension != ".vue" &&
        extension != ".svelte" && extension != ".astro") {
      continue;
    }
    const auto holds_path = [&](std::string_view root) { return IsWithin(path, root); };
    const auto is_source = [](std::string_view name) {
      return RoleOfFolder(name) == FolderRole::kSource;
    };
    if (std::ranges::none_of(inner, holds_path) &&
        std::ranges::all_of(Split(DirName(path.substr(app.root.size())), '/'), is_source)) {
      sources.push_back(path);
    }
  }
  return sources;
}

/// Higher is more like the product: no side show by its name, and then the larger.
std::pair<bool, std::size_t> ProductRank(const Contender& app) {
  static const std::set<std::string_view> kSideShows = {
      "docs",    "doc",     "documentation", "www",      "website",   "marketing",
      "landing", "blog",    "example",       "examples", "demo",      "demos",
      "sample",  "samples", "playground",    "sandbox",  "benchmarks"};
  const std::string words = Slug(app.folder.root);
  const bool side_show = std::ranges::any_of(
      Split(words, '-'), [](std::string_view word) { return kSideShows.contains(word); });
  return {!side_show, app.sources.size()};
}

/// The folder's name, with as many of the folders above it as it takes to be unique.
std::string ChooseId(Packages& packages, std::string_view root, std::set<std::string>& taken) {
  static const std::set<std::string_view> kServedFolders = {"public", "src", "static"};
  if (kServedFolders.contains(BaseName(root))) root = DirName(root);
  const std::string name = StringAt(packages.Manifest(root), "name");
  std::string id = Slug(BaseName(root.empty() ? std::string_view(name) : root));
  if (id.empty()) id = "app";
  for (root = DirName(root); taken.contains(id) && !root.empty(); root = DirName(root)) {
    id = Slug(fmt::format("{}-{}", BaseName(root), id));
  }
  return ClaimName(id, taken);
}

Json OrNull(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json DescribeWorkspace(Packages& packages, const DetectedApp& app) {
  const Workspace* workspace = packages.WorkspaceOf(packages.Owner(app.folder.root));
  if (!workspace || app.commands.package_manager.empty()) return nullptr;
  return {{"root", workspace->root.empty() ? "." : workspace->root},
          {"tool", workspace->tool.empty() ? app.commands.package_manager : workspace->tool}};
}

bool UsesTypeScript(const FileIndex& files, const AppFolder& app) {
  if (app.entry && IsScriptPath(*app.entry)) return Contains(Extension(*app.entry), "ts");
  return app.stack != &StaticSiteStack() && app.templates.empty() &&
         files.Contains(JoinPath(app.root, "tsconfig.json"));
}

Json DescribeApp(const FileIndex& files, Packages& packages, const DetectedApp& app,
                 const std::vector<std::string_view>& sources) {
  const AppCommands& commands = app.commands;
  return {
      {"id", app.id},
      {"root", app.folder.root.empty() ? "." : app.folder.root},
      {"stack", app.folder.stack->id},
      {"typescript", UsesTypeScript(files, app.folder)},
      {"entry", OrNull(app.folder.entry)},
      {"baseUrl",
       commands.port ? Json(fmt::format("http://localhost:{}", *commands.port)) : Json()},
      {"startCommand", OrNull(commands.start)},
      {"buildCommand", OrNull(commands.build)},
      {"typecheckCommand", OrNull(commands.typecheck)},
      {"testCommand", OrNull(commands.test)},
      {"packageManager", TextOrNull(commands.package_manager)},
      {"workspace", DescribeWorkspace(packages, app)},
      {"authModel", {{"signs", FindAuthSigns(packages, app.folder.root, sources)}}},
      {"authFixtures", Json::object()},
  };
}

}  // namespace

Detection DetectApps(const FileIndex& files, const std::vector<Json>& recorded) {
  Packages packages(files);
  const std::vector<AppFolder> folders = FindAppFolders(files, packages);
  std::vector<Contender> contenders;
  contenders.reserve(folders.size());
  for (const AppFolder& folder : folders) {
    contenders.push_back({folder, SourcesOf(files, folder, folders)});
  }
  if (!contenders.empty()) {
    const auto main = std::ranges::max_element(contenders, {}, ProductRank);
    std::rotate(contenders.begin(), main, main + 1);
  }

  Detection detection;
  std::vector<DetectedApp> apps;
  std::set<std::string> ids;
  for (const Contender& app : contenders) {
    apps.push_back({ChooseId(packages, app.folder.root, ids), app.folder,
                    FindCommands(files, packages, app.folder)});
    detection.apps.push_back(DescribeApp(files, packages, apps.back(), app.sources));
    Json& settings = apps.back().settings = detection.apps.back();
    for (const Json& known : recorded) {
      if (Member(known, "id") == apps.back().id) settings.update(known);
    }
  }
  detection.blockers = FindBlockers(files, packages, apps);

  for (const std::string& folder : packages.Folders()) {
    if (!packages.Manifest(folder).is_null() || LiesAside(folder)) continue;
    detection.blockers.push_back(
        fmt::format("{} is not a JSON object, so an app in that folder may be missed; repair it",
                    JoinPath(folder, "package.json")));
  }
  if (const auto page = apps.empty() ? FindServerTemplate(files) : std::nullopt) {
    detection.blockers.push_back(
        fmt::format("toolsweep cannot read server-rendered templates such as {} yet", *page));
  }
  return detection;
}

}  // namespace toolsweep
