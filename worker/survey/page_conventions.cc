#include "worker/survey/page_conventions.h"

#include <re2/re2.h>

#include "support/packages.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/survey/route_tree.h"

namespace toolsweep {
namespace {

/// "team-:id" for "team-[id=number]". Empty for a group or an optional parameter.
std::string MixedSegment(std::string_view name) {
  static const RE2 kParameter(R"(\[(\w+)(?:=\w+)?\])");
  if (name.starts_with('(') || name.starts_with("[[")) return "";
  if (Contains(name, "[...")) return "*";
  std::string segment(name);
  RE2::GlobalReplace(&segment, kParameter, R"(:\1)");
  return segment;
}

RouteFile MixedRoute(std::string_view folders) {
  RouteFile route{.path = "/"};
  for (const std::string_view name : Split(folders, '/')) {
    route.segments.emplace_back(name);
    route.path = JoinRoute(route.path, MixedSegment(name));
  }
  return route;
}

std::optional<RouteFile> ReadSvelteKitFile(std::string_view file) {
  static const RE2 kRouteFile(R"(\+(page|layout)(?:@.*)?\.(?:svelte|svx|md))");
  std::string kind;
  if (!RE2::FullMatch(BaseName(file), kRouteFile, &kind)) return std::nullopt;
  RouteFile route = MixedRoute(DirName(file));
  route.is_page = kind == "page";
  if (route.is_page) route.segments.emplace_back("+page");
  return route;
}

std::optional<RouteFile> ReadAstroFile(std::string_view file) {
  if (!file.ends_with(".astro") && !file.ends_with(".mdx")) return std::nullopt;
  const std::string_view stem = file.substr(0, file.rfind('.'));
  if (file.starts_with('_') || Contains(file, "/_") || stem == "404" || stem == "500")
    return std::nullopt;
  RouteFile route = MixedRoute(BaseName(stem) == "index" ? DirName(stem) : stem);
  route.segments.emplace_back("/");  // These pages do not nest.
  return route;
}

std::optional<RouteFile> ReadNuxtFile(std::string_view file) {
  if (!file.ends_with(".vue") || file.starts_with('-') || Contains(file, "/-") ||
      Contains(file, "components/"))
    return std::nullopt;
  // Nuxt 2 writes a parameter as `_id`, and the rest of the path as `_`.
  static const RE2 kParameter(R"((^|/)_(\w+))");
  static const RE2 kRest("(^|/)_$");
  std::string stem(file.substr(0, file.rfind('.')));
  RE2::GlobalReplace(&stem, kParameter, R"(\1[\2])");
  RE2::Replace(&stem, kRest, R"(\1[...rest])");
  const bool is_index = BaseName(stem) == "index";
  RouteFile route = MixedRoute(is_index ? DirName(stem) : stem);
  if (is_index) route.segments.emplace_back("index");
  return route;
}

Access NuxtGuards(AppScope& app, std::string_view file, std::string_view /*route*/) {
  const std::string_view text = app.project().Text(file);
  if (const std::size_t meta = text.find("definePageMeta("); meta != std::string_view::npos)
    return AccessOfRouteMeta(BlankComments(BracketedText(text, text.find('(', meta))));
  return AccessOfRouteMeta("middleware:" + std::string(PropertyText(text, "middleware")));
}

std::vector<std::string> NuxtPageFolders(AppScope& app) {
  return FoldersIf(app, {"nuxt", "unplugin-vue-router", "vite-plugin-pages"},
                   {"pages", "app/pages", "src/pages"});
}

std::string CodeOfScript(AppScope& app, std::string_view stem) {
  const auto path = FindScript(app.project().files(), stem);
  return path ? BlankComments(app.project().Text(*path)) : "";
}

/// What a request hook demands of the paths that it tests for: `pathname.startsWith("/admin")`.
Access AccessByHook(AppScope& app, std::string_view hook, std::string_view file,
                    std::string_view route) {
  static const RE2 kTest(
      R"re((!?)[\w.?]*(?:pathname|route\??\.id)\??\.(?:startsWith|includes)\(["'`]([^"'`]+)["'`]\))re"
      R"re(((?s:.){0,300}?(?:redirect|error)\([^)]*(?:log-?in|sign-?in|auth|401)))re",
      RE2::Latin1);
  const std::string code = CodeOfScript(app, JoinPath(app.root(), hook));
  Access access;
  re2::StringPiece rest(code);
  for (std::string negation, prefix, tail;
       RE2::FindAndConsume(&rest, kTest, &negation, &prefix, &tail);) {
    const bool matches = Contains(prefix, "(") ? Contains(file, prefix) : IsWithin(route, prefix);
    if (!negation.empty() || !matches) continue;
    access.session = true;
    if (Contains(tail, "isAdmin") || Contains(tail, "'admin'") || Contains(tail, "\"admin\""))
      access.roles = {"admin"};
  }
  return access;
}

/// The `load` functions of the page and of each folder above it, outermost first.
Access SvelteKitGuards(AppScope& app, std::string_view file, std::string_view route) {
  if (!BaseName(file).starts_with("+page")) return {};
  std::vector<std::string> stems;
  for (std::string_view folder = DirName(file); folder.size() > app.root().size();
       folder = DirName(folder)) {
    stems.insert(stems.begin(), JoinPath(folder, "+layout"));
  }
  stems.push_back(JoinPath(DirName(file), "+page"));
  Access access = AccessByHook(app, "src/hooks.server", file, route);
  for (const std::string& stem : stems) {
    for (const char* side : {"", ".server"}) {
      std::string code = CodeOfScript(app, stem + side);
      // An action's guard protects only that action.
      const std::size_t actions = code.find("export const actions");
      if (actions != std::string::npos)
        code.erase(actions, code.find("\nexport ", actions) - actions);
      static const RE2 kRefusal(R"(\berror\(\s*40[13])");
      RE2::GlobalReplace(&code, kRefusal, "redirect(");
      if (!code.empty()) access.Narrow(AccessOfCode(code));
    }
  }
  return access;
}

Access AstroGuards(AppScope& app, std::string_view file, std::string_view route) {
  Access access = AccessByHook(app, "src/middleware", file, route);
  access.Narrow(AccessOfCode(ReplaceAll(app.project().Text(file), "Astro.redirect", "redirect")));
  return access;
}

/// The last path that the `base` option may be.
std::string BaseInConfig(std::string_view code) {
  static const RE2 kLastPath(R"re((?s).*["'`](/[\w/-]*\w)/?["'`])re");
  const std::string blanked = BlankComments(code);
  std::string base;
  RE2::PartialMatch(PropertyText(blanked, "base"), kLastPath, &base);
  return base;
}

}  // namespace

Convention SvelteKitConvention() {
  return {
      .folders = [](AppScope& app) { return FoldersIf(app, {"@sveltejs/kit"}, {"src/routes"}); },
      .read = ReadSvelteKitFile,
      .config = "svelte.config",
      .base = BaseInConfig,
      .guards = SvelteKitGuards};
}

Convention NuxtConvention() {
  return {.folders = NuxtPageFolders, .read = ReadNuxtFile, .guards = NuxtGuards};
}

Convention AstroConvention() {
  return {.folders = [](AppScope& app) { return FoldersIf(app, {"astro"}, {"src/pages"}); },
          .read = ReadAstroFile,
          .config = "astro.config",
          .base = BaseInConfig,
          .guards = AstroGuards};
}

}  // namespace toolsweep
