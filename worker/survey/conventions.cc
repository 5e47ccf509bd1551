#include "worker/survey/conventions.h"

#include <algorithm>

#include "support/packages.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/survey/page_conventions.h"
#include "worker/survey/route_tree.h"

namespace toolsweep {
namespace {

bool IsOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

std::string_view StemOf(std::string_view file) {
  return file.substr(0, file.size() - Extension(file).size());
}

bool IsPageSource(std::string_view file) { return IsScriptPath(file) || file.ends_with(".mdx"); }

/// A workspace's root may list a framework that only another app uses.
bool IsSinglePageApp(AppScope& app) {
  return app.project().files().Contains(JoinPath(app.root(), "index.html")) &&
         !FindScript(app.project().files(), JoinPath(app.root(), "next.config"));
}

// https://nextjs.org/docs/app/getting-started/project-structure

std::string BracketSegment(std::string_view name) {
  if (name.starts_with("[[") || name.starts_with('(') || name.starts_with('@')) return "";
  if (name.starts_with("[...")) return "*";
  if (name.starts_with('[') && name.ends_with(']')) {
    return ":" + std::string(name.substr(1, name.size() - 2));
  }
  return ReplaceAll(name, "%5F", "_");
}

RouteFile BracketRoute(std::string_view folders) {
  RouteFile route{.path = "/", .splat_may_be_empty = false};
  for (std::string_view name : Split(folders, '/')) {
    route.segments.emplace_back(name);
    route.path = JoinRoute(route.path, BracketSegment(name));
  }
  return route;
}

std::optional<RouteFile> ReadNextAppFile(std::string_view file) {
  const std::string_view name = StemOf(BaseName(file));
  if (!IsOneOf(name, {"page", "layout", "template"}) || !IsPageSource(file)) return std::nullopt;
  // Private folders, and routes that intercept others.
  if (file.starts_with('_') || Contains(file, "/_") || Contains(file, ".)")) return std::nullopt;
  RouteFile route = BracketRoute(DirName(file));
  route.is_page = name == "page";
  if (route.is_page) route.segments.emplace_back(name);
  return route;
}

std::optional<RouteFile> ReadPagesFile(std::string_view file) {
  const std::string_view stem = StemOf(file);
  if (!IsPageSource(file) || file.starts_with("api/") || BaseName(stem).starts_with('_') ||
      IsOneOf(stem, {"404", "500"}) || !IsOneOf(Extension(stem), {"", ".page"})) {
    return std::nullopt;
  }
  const std::string_view name = stem.ends_with(".page") ? StemOf(stem) : stem;
  RouteFile route = BracketRoute(BaseName(name) == "index" ? DirName(name) : name);
  route.segments.emplace_back("/");  // These pages do not nest.
  return route;
}

// https://reactrouter.com/how-to/file-route-conventions, which remix-flat-routes extends with "+"
// folders, and
// https://tanstack.com/router/latest/docs/framework/react/routing/file-naming-conventions

/// Splits at dots and slashes outside square brackets.
std::vector<std::string> FlatSegments(std::string_view stem) {
  std::vector<std::string> segments(1);
  bool escaped = false;
  for (const char c : stem) {
    escaped = c == '[' || (escaped && c != ']');
    if (escaped || (c != '.' && c != '/')) {
      segments.back() += c;
      continue;
    }
    if (segments.back().ends_with('+')) segments.back().pop_back();
    segments.emplace_back();
  }
  return segments;
}

/// Empty for a layout, a group or an optional segment.
std::string DollarSegment(std::string name) {
  if (name.find_first_of("_({") == 0 || name == "index") return "";
  if (name.ends_with('_')) name.pop_back();
  if (name == "$") return "*";
  if (name.starts_with('$')) name[0] = ':';
  std::erase_if(name, [](char c) { return c == '[' || c == ']'; });
  return name;
}

RouteFile DollarRoute(std::string_view stem) {
  RouteFile route{FlatSegments(stem), "/"};
  if (route.segments.size() > 1 && IsOneOf(route.segments.back(), {"route", "_layout", "layout"})) {
    route.is_page = route.segments.back() == "route";
    route.segments.pop_back();
  }
  for (const std::string& segment : route.segments) {
    route.path = JoinRoute(route.path, DollarSegment(segment));
  }
  const std::string& last = route.segments.back();
  if (last != "_index" && last.find_first_of("_(") == 0) route.is_page = false;
  return route;
}

std::optional<RouteFile> ReadFlatRouteFile(std::string_view file) {
  const std::string_view stem = StemOf(file);
  const std::string_view name = BaseName(stem);
  if (!IsPageSource(file) || name.starts_with("__") || name.starts_with('.') ||
      IsOneOf(Extension(name), {".server", ".client", ".test", ".spec", ".stories", ".d"})) {
    return std::nullopt;
  }
  // In a plain folder, all but the route module are its helpers.
  const bool in_plain_folder = !DirName(file).empty() && !DirName(file).ends_with('+');
  if (in_plain_folder && !IsOneOf(name, {"route", "index", "_index", "_layout", "layout"}) &&
      !name.starts_with('$')) {
    return std::nullopt;
  }
  return DollarRoute(stem);
}

/// Every folder is a segment, and "-" or "+" in front of a name marks helpers.
std::optional<RouteFile> ReadNestedRouteFile(std::string_view file) {
  std::string_view stem = StemOf(file);
  const auto is_helper = [](std::string_view name) { return name.find_first_of("-+") == 0; };
  if (!IsPageSource(file) || std::ranges::any_of(Split(file, '/'), is_helper) ||
      IsOneOf(Extension(stem), {".server", ".test", ".spec", ".stories", ".d"})) {
    return std::nullopt;
  }
  if (stem == "__root") return RouteFile{.path = "/", .is_page = false};
  if (stem.ends_with(".lazy")) stem = StemOf(stem);
  return DollarRoute(stem);
}

/// The "routes" folder, if routes.ts hands it to `helper`.
std::vector<std::string> FoldersGivenTo(AppScope& app, std::string_view helper) {
  const std::optional<std::string> manifest = FindRouteManifest(app);
  if (!manifest || !Contains(app.project().Text(*manifest), helper)) return {};
  return {JoinPath(DirName(*manifest), "routes")};
}

/// Escapes only what a browser would send as something else.
std::string AddressOfPage(std::string_view file) {
  const std::string name = PathBytes(file);
  std::string address = "/";
  for (const unsigned char byte : name) {
    const bool stray = byte >= 0x80 && name != file;
    const bool escaped = stray || byte == '%' || byte == '#' || byte == '?';
    address += escaped ? fmt::format("%{:02X}", byte) : std::string(1, static_cast<char>(byte));
  }
  return address;
}

std::optional<RouteFile> ReadHtmlFile(std::string_view file) {
  if (!IsHtmlPath(file)) return std::nullopt;
  // With its slash, a folder's page finds its relative links.
  const std::string_view url =
      BaseName(file) == "index.html" ? file.substr(0, file.size() - BaseName(file).size()) : file;
  return RouteFile{{std::string(file)}, AddressOfPage(url)};
}

}  // namespace

std::vector<std::string> FoldersIf(AppScope& app, std::initializer_list<std::string_view> packages,
                                   std::initializer_list<std::string_view> folders) {
  std::vector<std::string> found;
  if (std::ranges::none_of(packages, [&](std::string_view name) { return app.DependsOn(name); })) {
    return found;
  }
  for (std::string_view folder : folders) found.push_back(JoinPath(app.root(), folder));
  return found;
}

const std::vector<Convention>& Conventions() {
  static const std::vector<Convention> kConventions = {
      {[](AppScope& app) {
         return FoldersIf(app, {"next"}, {"app", "src/app"});
       },
       ReadNextAppFile, "", "next.config"},
      {[](AppScope& app) {
         if (IsSinglePageApp(app)) return std::vector<std::string>();
         return FoldersIf(app, {"next", "gatsby"}, {"pages", "src/pages"});
       },
       ReadPagesFile, "default", "next.config"},
      {[](AppScope& app) {
         if (FindRouteManifest(app)) return FoldersGivenTo(app, "flatRoutes");
         return FoldersIf(app, {"@remix-run/react"}, {"app/routes"});
       },
       ReadFlatRouteFile, "default", "vite.config"},
      {[](AppScope& app) { return FoldersGivenTo(app, "autoRoutes"); }, ReadNestedRouteFile,
       "default"},
      {[](AppScope& app) {
         return FoldersIf(app, {"@tanstack/react-router"}, {"src/routes", "app/routes"});
       },
       ReadNestedRouteFile, "Route"},
      {[](AppScope& app) {
         if (!IsHtmlPath(app.entry())) return std::vector<std::string>();
         return std::vector<std::string>{std::string(DirName(app.entry()))};
       },
       ReadHtmlFile},
      SvelteKitConvention(),
      AstroConvention(),
      NuxtConvention(),
  };
  return kConventions;
}

std::optional<std::string> FindRouteManifest(AppScope& app) {
  for (const std::string& folder :
       FoldersIf(app, {"@react-router/dev"}, {"app", "src", "src/app"})) {
    if (!FindScript(app.project().files(), JoinPath(folder, "root"))) continue;
    if (auto manifest = FindScript(app.project().files(), JoinPath(folder, "routes")))
      return manifest;
  }
  return std::nullopt;
}

}  // namespace toolsweep
