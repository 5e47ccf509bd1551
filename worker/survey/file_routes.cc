#include "worker/survey/file_routes.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "support/packages.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/survey/conventions.h"

namespace toolsweep {
namespace {

/// Not all HTML beside a site is a page of it: there are fragments, tests and reports. A folder
/// named like tests is part of the site only if the front page links to it.
bool IsSitePage(AppScope& app, std::string_view path, std::string_view file) {
  if (path == app.entry()) return true;
  for (std::string_view name : Split(DirName(file), '/')) {
    if (RoleOfFolder(name) == FolderRole::kSource) continue;
    if (RoleOfFolder(name) == FolderRole::kForeign) return false;
    const RE2 link(R"((?i)<a\s[^>]*href=["']?[./]*)" + RE2::QuoteMeta(name) + R"([/"'])");
    if (!RE2::PartialMatch(app.project().Text(app.entry()), link)) return false;
  }
  static const RE2 kDocument(R"((?i)<(?:!doctype|html|head|title|body|script\s+src)\b)",
                             RE2::Latin1);
  const std::string_view text = app.project().Text(path);
  // An unreadable page stays, so that it is reported.
  return text.empty() || RE2::PartialMatch(text, kDocument);
}

/// The paths below which a Next.js middleware turns strangers away.
std::vector<std::string> GuardedByMiddleware(AppScope& app) {
  std::vector<std::string> prefixes;
  for (const char* stem : {"middleware", "src/middleware", "proxy", "src/proxy"}) {
    const auto path = FindScript(app.project().files(), JoinPath(app.root(), stem));
    if (!path) continue;
    const std::string code = BlankComments(app.project().Text(*path));
    static const RE2 kGuard(R"re(next-auth/middleware|withAuth\(|redirect\(.*(?:log|sign)-?in)re");
    if (!RE2::PartialMatch(code, kGuard)) continue;
    // A matcher that is a regular expression leaves the choice to code that we do not follow.
    static const RE2 kPlainMatcher(R"re(["'](/[\w/-]+?)(?:/:\w+[*+]?)?["'])re");
    re2::StringPiece rest(PropertyText(code, "matcher"));
    for (std::string prefix; RE2::FindAndConsume(&rest, kPlainMatcher, &prefix);) {
      prefixes.push_back(prefix);
    }
  }
  return prefixes;
}

class FileRouteReader {
 public:
  FileRouteReader(AppScope& app, ImportGraph& graph, RouteTree& tree)
      : app_(app), graph_(graph), tree_(tree), guarded_(GuardedByMiddleware(app)) {}

  void Read(const Convention& convention, const std::string& folder) {
    std::vector<std::pair<RouteFile, std::string_view>> found;
    for (std::string_view path : app_.project().files().Under(folder)) {
      const std::string_view file = path.substr(folder.empty() ? 0 : folder.size() + 1);
      std::optional<RouteFile> route = convention.read(file);
      if (!route || !app_.Owns(path) || (IsHtmlPath(path) && !IsSitePage(app_, path, file)))
        continue;
      if (IsScriptPath(path) && !convention.component_export.empty() &&
          !graph_.Outline(graph_.At(path)).Exports(convention.component_export)) {
        continue;
      }
      found.emplace_back(std::move(*route), path);
    }
    if (found.empty()) return;

    std::ranges::stable_sort(found, {}, [](const auto& entry) { return entry.first.segments; });
    for (const auto& [route, path] : found) Add(convention, route, path);
    const auto config =
        FindScript(app_.project().files(), JoinPath(app_.root(), convention.config));
    const auto read_base = convention.base != nullptr ? convention.base : BaseOption;
    if (config) tree_.base = read_base(app_.project().Text(*config));
  }

 private:
  void Add(const Convention& convention, const RouteFile& file, std::string_view path) {
    Route route{.path = file.path,
                .parent = ParentOf(file.segments),
                .is_page = file.is_page,
                .splat_may_be_empty = file.splat_may_be_empty};
    for (const std::string& segment : file.segments) route.access.Narrow(AccessOfSegment(segment));
    app_.NoteRoute(route.path);
    ImportGraph::Module* module = graph_.At(path);
    route.files = {module};
    if (IsScriptPath(path)) {
      app_.NoteRouteFile(path);
      route.files = graph_.Whole(module);
      std::ranges::reverse(route.files);
    }
    if (!IsForGuests(route.path) && IsScriptPath(path)) {
      route.access.Narrow(AccessOfFile(app_.project(), path));
      for (const std::string& prefix : guarded_) {
        if (IsWithin(route.path, prefix)) route.access.session = true;
      }
    }
    if (!IsForGuests(route.path) && convention.guards != nullptr)
      route.access.Narrow(convention.guards(app_, path, route.path));
    by_segments_[file.segments] = tree_.Add(std::move(route));
  }

  std::size_t ParentOf(std::vector<std::string> segments) const {
    while (true) {
      if (const auto parent = by_segments_.find(segments); parent != by_segments_.end()) {
        return parent->second;
      }
      if (segments.empty()) return 0;
      segments.pop_back();
    }
  }

  AppScope& app_;
  ImportGraph& graph_;
  RouteTree& tree_;
  std::vector<std::string> guarded_;
  std::map<std::vector<std::string>, std::size_t> by_segments_;
};

}  // namespace

void AddFileRoutes(AppScope& app, ImportGraph& graph, RouteTree& tree) {
  for (const Convention& convention : Conventions()) {
    for (const std::string& folder : convention.folders(app)) {
      FileRouteReader(app, graph, tree).Read(convention, folder);
    }
  }
}

}  // namespace toolsweep
