#include "coordinator/detect/app_folders.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "coordinator/detect/angular_projects.h"
#include "coordinator/detect/commands.h"
#include "coordinator/detect/server_apps.h"
#include "support/folder_role.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsServerTemplate(std::string_view html) {
  return Contains(html, "{%") || Contains(html, "<?php") || Contains(html, "{{template ") ||
         Contains(html, "{{ template ") || Contains(html, "xmlns:th=") || html.starts_with("---");
}

bool IsHandWrittenPage(std::string_view html) {
  static const RE2 kGenerated(
      R"re((?i)<meta\s+name=["']?generator|generated (?:by|using|with)\s|id="documentation_options")re",
      RE2::Latin1);
  return Contains(html, "<") && !IsServerTemplate(html) && !RE2::PartialMatch(html, kGenerated);
}

class AppFinder {
 public:
  AppFinder(const FileIndex& files, Packages& packages) : files_(files), packages_(packages) {}

  std::vector<AppFolder> Find() {
    std::set<std::string_view> projects;
    std::vector<std::string_view> index_pages;
    for (const std::string& path : files_.paths()) {
      const std::string_view name = BaseName(path);
      const bool is_project = name == "package.json" || name == "project.json";
      if ((!is_project && name != "index.html") || LiesAside(DirName(path))) continue;
      if (is_project) {
        projects.insert(DirName(path));
      } else {
        index_pages.push_back(path);
      }
    }
    for (std::string_view project : projects) AddFrameworkApp(project);

    for (AppFolder& app : FindServerApps(files_)) apps_.push_back(std::move(app));

    // A site owns the pages below it, so the outer ones come first.
    std::ranges::stable_sort(index_pages, {},
                             [](std::string_view page) { return std::ranges::count(page, '/'); });
    for (std::string_view page : index_pages) AddStaticSite(page);
    for (const std::string& path : files_.paths()) {
      if (apps_.empty() && path.ends_with(".html") && DirName(path).empty()) AddStaticSite(path);
    }
    std::ranges::stable_sort(apps_, {}, &AppFolder::root);
    return std::move(apps_);
  }

 private:
  void AddFrameworkApp(std::string_view root) {
    if (!files_.Contains(JoinPath(root, "package.json")) &&
        StringAt(NxProject(files_, root), "projectType") != "application") {
      return;
    }
    if (AddAngularProjects(root) || IsLibrary(root)) return;
    // A workspace's root lists every member's frameworks, so a package's own list goes first.
    for (const bool inherited : {false, true}) {
      for (const Stack& stack : Stacks()) {
        const bool installed = std::ranges::all_of(stack.needs, [&](const Words& group) {
          return DependsOnAny(root, group, inherited || &group != &stack.needs.front());
        });
        if (installed && AddIfItFits(root, stack)) return;
      }
    }
  }

  /// One package may hold several, and says where each starts.
  bool AddAngularProjects(std::string_view folder) {
    const Stack& stack = *std::ranges::find(Stacks(), "angular", &Stack::id);
    const std::size_t known = apps_.size();
    for (AngularProject& project : FindAngularProjects(files_, folder)) {
      const bool is_new = std::ranges::count(apps_, project.root, &AppFolder::root) == 0;
      if (is_new && !LiesAside(project.root))
        apps_.push_back({std::move(project.root), &stack, std::move(project.entry)});
    }
    return apps_.size() > known;
  }

  bool AddIfItFits(std::string_view root, const Stack& stack) {
    if (!stack.pages.empty() && !FirstMatch(root, stack.pages)) return false;
    std::optional<std::string> entry = FirstMatch(root, stack.entries);
    if (stack.html_hosted) {
      const std::optional<std::string> page = FirstMatch(root, HostPages());
      if (auto named = page ? EntryNamedBy(*page) : std::nullopt) entry = named;
      if (!entry || (!page && !MountsApp(*entry))) return false;
    }
    apps_.push_back({std::string(root), &stack, entry});
    return true;
  }

  void AddStaticSite(std::string_view page) {
    const std::string_view folder = DirName(page);
    const std::string_view package = packages_.Owner(folder);
    const bool taken = std::ranges::any_of(apps_, [&](const AppFolder& app) {
      return IsWithin(folder, app.root) && IsWithin(app.root, package);
    });
    if (taken || IsLibrary(package) || !IsHandWrittenPage(ReadHint(files_, page))) return;
    const bool served_by_package =
        FirstMatch(package, HostPages()) == page && FindServingScript(files_, packages_, package);
    apps_.push_back(
        {std::string(served_by_package ? package : folder), &StaticSiteStack(), std::string(page)});
  }

  bool DependsOnAny(std::string_view folder, const Words& names, bool inherited) {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return inherited ? packages_.IsAvailable(folder, name)
                       : packages_.Dependency(folder, name).has_value();
    });
  }

  /// Published for others to import. Its pages, if any, are a playground.
  bool IsLibrary(std::string_view folder) {
    const Json& manifest = packages_.Manifest(folder);
    const bool importable = manifest.contains("exports") || manifest.contains("module") ||
                            manifest.contains("types") || manifest.contains("bin") ||
                            (manifest.contains("main") && manifest.contains("peerDependencies"));
    if (!importable) return false;
    if (!Member(manifest, "peerDependencies").empty()) return true;
    if (const auto config = FindScript(files_, JoinPath(folder, "vite.config"))) {
      return !PropertyText(BlankComments(ReadHint(files_, *config)), "lib").empty();
    }
    return !FindServingScript(files_, packages_, folder);
  }

  /// The last script of the page that is our own source; earlier ones tend to be polyfills.
  std::optional<std::string> EntryNamedBy(const std::string& page) const {
    std::optional<std::string> entry;
    // What lies in "public" is copied, not bundled.
    if (BaseName(DirName(page)) == "public") return entry;
    for (const std::string& source : ScriptSources(ReadHint(files_, page))) {
      auto script = FindPageScript(files_, page, source);
      if (script && !LiesAside(DirName(*script)) && !Contains(BaseName(*script), "bundle")) {
        entry = std::move(script);
      }
    }
    return entry;
  }

  bool MountsApp(const std::string& entry) const {
    const std::string text = BlankComments(ReadHint(files_, entry));
    return Contains(text, "createRoot(") || Contains(text, "hydrateRoot(") ||
           Contains(text, ".mount(") || (Contains(text, "react-dom") && Contains(text, "render("));
  }

  /// The shallowest file of the folder's own package that fits the first pattern that fits any.
  std::optional<std::string> FirstMatch(std::string_view root, const Words& patterns) const {
    for (std::string_view pattern : patterns) {
      const bool any_script = pattern.ends_with(".@");
      if (any_script) pattern.remove_suffix(2);
      const std::size_t gap = pattern.find("**");
      std::optional<std::string> match;
      if (gap != std::string_view::npos) {
        match =
            Shallowest(JoinPath(root, pattern.substr(0, gap)), pattern.substr(gap + 2), any_script);
      } else if (any_script) {
        match = FindScript(files_, JoinPath(root, pattern));
      } else if (files_.Contains(JoinPath(root, pattern))) {
        match = JoinPath(root, pattern);
      }
      if (match && packages_.Owner(DirName(*match)) == packages_.Owner(root)) return match;
    }
    return std::nullopt;
  }

  std::optional<std::string> Shallowest(const std::string& folder, std::string_view ending,
                                        bool any_script) const {
    const std::string* best = nullptr;
    for (const std::string& path : files_.Under(folder)) {
      std::string_view stem = path;
      if (any_script) stem.remove_suffix(Extension(path).size());
      if (!stem.ends_with(ending) || (any_script && !IsScriptPath(path))) continue;
      if (!best || std::ranges::count(path, '/') < std::ranges::count(*best, '/')) best = &path;
    }
    return best ? std::optional(*best) : std::nullopt;
  }

  const FileIndex& files_;
  Packages& packages_;
  std::vector<AppFolder> apps_;
};

}  // namespace

bool LiesAside(std::string_view folder) {
  static const std::set<std::string_view> kNoPages = {"templates",  "template", "emails",
                                                      "generators", "apidocs",  "api-docs"};
  std::string_view above;
  for (std::string_view name : Split(folder, '/')) {
    const FolderRole role = RoleOfFolder(name);
    // "apps/vendor" is a marketplace's app for vendors.
    const bool is_listed_app = role == FolderRole::kForeign && above == "apps" && name[0] != '.';
    if ((role != FolderRole::kSource && !is_listed_app) || kNoPages.contains(name)) return true;
    above = name;
  }
  return false;
}

std::vector<AppFolder> FindAppFolders(const FileIndex& files, Packages& packages) {
  return AppFinder(files, packages).Find();
}

std::optional<std::string> FindServerTemplate(const FileIndex& files) {
  static const std::set<std::string_view> kExtensions = {
      ".erb", ".php", ".twig", ".jinja", ".j2", ".njk", ".ejs", ".hbs", ".gohtml", ".cshtml"};
  for (const std::string& path : files.paths()) {
    const bool by_extension = kExtensions.contains(Extension(path));
    if (!by_extension && !path.ends_with(".html")) continue;
    const std::string text = ReadHint(files, path);
    if (Contains(text, "<form") && (by_extension || IsServerTemplate(text))) return path;
  }
  return std::nullopt;
}

}  // namespace toolsweep
