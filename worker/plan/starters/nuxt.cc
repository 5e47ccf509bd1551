// Nuxt runs each file of plugins/ as the app starts, and one named *.client only in the browser:
// https://nuxt.com/docs/guide/directory-structure/plugins
#include <fmt/format.h>
#include <re2/re2.h>

#include "shards/manifest.h"
#include "support/error.h"
#include "support/lint_header.h"
#include "support/packages.h"
#include "support/paths.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

/// The folder that holds pages/ and plugins/.
std::string NuxtSourceFolder(Project& project, const Json& app) {
  for (const char* name : {"app", "src", "client"}) {
    std::string folder = JoinPath(RootOf(app), name);
    if (project.files().Contains(JoinPath(folder, "app.vue")) ||
        !project.files().Under(JoinPath(folder, "pages")).empty())
      return folder;
  }
  return RootOf(app);
}

RuntimePlace PlaceInNuxtSource(Project& project, const Json& app) {
  const bool is_typed = project.files().Contains(JoinPath(RootOf(app), "nuxt.config.ts"));
  return {JoinPath(NuxtSourceFolder(project, app), "webmcp"), is_typed ? ".ts" : ".js"};
}

/// Nuxt 2 runs only the plugins that its configuration lists.
Insertion ListNuxtPlugin(const SourceFile& config, std::string_view plugin) {
  const std::string entry = fmt::format("~/plugins/{}", BaseName(plugin));
  Node list;
  for (Node node : config.root().subtree()) {
    const bool is_option = node.Is(Syntax::kProperty) && !node.Enclosing(Syntax::kProperty);
    if (is_option && node.text() == "plugins" && node.last().Is(Syntax::kArray)) list = node.last();
  }
  if (!list)
    throw Error("{} has no list of `plugins` from which the runtime could start", config.path());
  const char quote = config.text().find('\'') < config.text().find('"') ? '\'' : '"';
  return {config.path(), list.begin() + 1,
          fmt::format("{0}{1}{0}{2}", quote, entry, list.first() ? ", " : ""),
          static_cast<bool>(list.Find(Syntax::kString, entry))};
}

RuntimeStart StartFromNuxtPlugin(const StartRequest& request) {
  Project& project = request.project;
  const std::string root = RootOf(request.app);
  const std::string plugin =
      JoinPath(NuxtSourceFolder(project, request.app),
               fmt::format("plugins/webmcp.client{}", Extension(request.runtime_index)));
  const std::string import =
      fmt::format("{}import \"{}\";\n", kLintHeader, SpecifierFrom(plugin, request.runtime_index));
  static const RE2 kSecondVersion(R"(^\D*2\.)");
  const auto version = project.resolver().packages().Dependency(root, "nuxt");
  const auto config = FindScript(project.files(), JoinPath(root, "nuxt.config"));
  if (!config || !RE2::PartialMatch(version.value_or(""), kSecondVersion))
    return {{}, {{plugin, import + "\nexport default defineNuxtPlugin(() => {});\n"}}};
  return {{ListNuxtPlugin(project.Load(*config), plugin)}, {{plugin, import}}};
}

}  // namespace

Starter NuxtStarter() {
  return {.stacks = {"nuxt"}, .place = PlaceInNuxtSource, .start = StartFromNuxtPlugin};
}

}  // namespace toolsweep
