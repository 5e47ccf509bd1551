#include "coordinator/detect/blockers.h"

#include <fmt/core.h>

#include <algorithm>

#include "coordinator/detect/surroundings.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string InstallFolder(Packages& packages, const DetectedApp& app) {
  const std::string_view package = packages.Owner(app.folder.root);
  const Workspace* workspace = packages.WorkspaceOf(package);
  return workspace ? workspace->root : std::string(package);
}

std::optional<std::string> MissingDependencies(const FileIndex& files, Packages& packages,
                                               const DetectedApp& app) {
  if (!app.commands.start || app.commands.package_manager.empty()) return std::nullopt;
  const Json& manifest = packages.Manifest(packages.Owner(app.folder.root));
  const Json& needed =
      Member(manifest, manifest.contains("dependencies") ? "dependencies" : "devDependencies");
  if (!needed.is_object() || needed.empty()) return std::nullopt;
  // A node_modules further up may be another project's, so look for one of our own packages.
  const std::string probe = "node_modules/" + needed.begin().key();
  for (const std::string& folder : FoldersUpToCheckout(files, app.folder.root)) {
    if (IsOnDisk(files, JoinPath(folder, probe)) || IsOnDisk(files, JoinPath(folder, ".pnp.cjs"))) {
      return std::nullopt;
    }
  }
  const std::string folder = InstallFolder(packages, app);
  return fmt::format("dependencies are not installed; run `{} install`{}",
                     app.commands.package_manager, folder.empty() ? "" : " in " + folder);
}

std::optional<std::string> MissingEnvironment(const FileIndex& files, Packages& packages,
                                              const DetectedApp& app) {
  if (!app.commands.start) return std::nullopt;
  for (const std::string& folder : {app.folder.root, InstallFolder(packages, app)}) {
    for (const char* name : {".env", ".env.local", ".env.development", ".env.development.local"}) {
      if (IsOnDisk(files, JoinPath(folder, name))) return std::nullopt;
    }
    for (const char* name :
         {".env.example", ".env.sample", ".env.template", ".env.local.example"}) {
      if (!files.Contains(JoinPath(folder, name))) continue;
      return fmt::format("{} is missing; copy {} and point it at local test services",
                         JoinPath(folder, ".env"), JoinPath(folder, name));
    }
  }
  return std::nullopt;
}

std::optional<std::string> MissingStart(const FileIndex&, Packages&, const DetectedApp& app) {
  const bool has_command = !StringAt(app.settings, "startCommand").empty();
  const bool we_serve_it = !has_command && app.folder.stack == &StaticSiteStack();
  if (we_serve_it || !StringAt(app.settings, "baseUrl").empty()) return std::nullopt;
  if (!has_command) {
    return "no start command found; set startCommand and baseUrl in the manifest";
  }
  return "the start command's port is unknown; set baseUrl in the manifest";
}

std::optional<std::string> MissingPackageManager(const FileIndex&, Packages&,
                                                 const DetectedApp& app) {
  const std::string& program = app.commands.package_manager;
  for (const char* key : {"startCommand", "buildCommand", "typecheckCommand"}) {
    if (!StringAt(app.settings, key).starts_with(program + " ") || FindOnPath(program)) continue;
    return fmt::format("{} is not on PATH; install it, or change the commands in the manifest",
                       program);
  }
  return std::nullopt;
}

std::optional<std::string> MissingEntry(const FileIndex&, Packages&, const DetectedApp& app) {
  if (!StringAt(app.settings, "entry").empty() || !app.folder.stack->unread.empty())
    return std::nullopt;
  return "no module that every page loads was found; set entry in the manifest";
}

std::optional<std::string> UnreadStack(const FileIndex&, Packages&, const DetectedApp& app) {
  if (app.folder.stack->unread.empty()) return std::nullopt;
  return fmt::format("toolsweep cannot read {} yet, so their actions are not in the inventory",
                     app.folder.stack->unread);
}

std::optional<std::string> PackagesOutside(const FileIndex&, Packages& packages,
                                           const DetectedApp& app) {
  if (packages.WorkspaceOf(packages.Owner(app.folder.root))) return std::nullopt;
  for (const Json& range : Member(packages.Manifest(app.folder.root), "dependencies")) {
    if (range.is_string() && range.get<std::string>().starts_with("workspace:")) {
      return "workspace packages lie outside this folder, so effects in them stay unknown; run "
             "toolsweep on the workspace's root";
    }
  }
  return std::nullopt;
}

std::string NameApps(std::vector<std::string> apps) {
  constexpr std::size_t kMostAppsNamed = 8;
  if (apps.size() <= kMostAppsNamed) return Join(apps, ", ");
  const std::size_t others = apps.size() - kMostAppsNamed;
  apps.resize(kMostAppsNamed);
  return fmt::format("{} and {}", Join(apps, ", "), Count(others, "other app"));
}

}  // namespace

std::vector<std::string> FindBlockers(const FileIndex& files, Packages& packages,
                                      const std::vector<DetectedApp>& apps) {
  struct Cause {
    std::string text;
    std::vector<std::string> apps;
  };
  std::vector<Cause> causes;
  for (const DetectedApp& app : apps) {
    for (const auto check : {UnreadStack, PackagesOutside, MissingEntry, MissingStart,
                             MissingPackageManager, MissingDependencies, MissingEnvironment}) {
      const std::optional<std::string> text = check(files, packages, app);
      if (!text) continue;
      auto cause = std::ranges::find(causes, *text, &Cause::text);
      if (cause == causes.end()) cause = causes.insert(cause, {*text, {}});
      cause->apps.push_back(app.id);
    }
  }
  std::vector<std::string> blockers;
  blockers.reserve(causes.size());
  for (const Cause& cause : causes) blockers.push_back(NameApps(cause.apps) + ": " + cause.text);
  return blockers;
}

}  // namespace toolsweep
