#include "worker/survey/import_graph.h"

#include <algorithm>

#include "support/hash.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "worker/survey/angular_routes.h"
#include "worker/syntax/implicit_imports.h"

namespace toolsweep {
namespace {

constexpr int kMaxBarrelDepth = 32;

std::uint32_t HashOfOutline(const ModuleOutline& outline) {
  std::string text;
  for (const auto* names : {&outline.imports, &outline.reexports}) {
    for (const ImportedName& name : *names)
      text.append(name.specifier)
          .append("\n")
          .append(name.name)
          .append(" ")
          .append(name.alias)
          .append("\n");
    text += '\0';
  }
  for (const std::string_view name : outline.exports) text.append(name).append("\n");
  return static_cast<std::uint32_t>(HashOf(text));
}

}  // namespace

const FileQuestion kOutlineOfModule{
    .kind = "outline", .answer = [](const SourceText& source, std::string_view /*argument*/) {
      return HashOfOutline(ScanModule(source.text));
    }};

ImportGraph::Module* ImportGraph::At(std::string_view path) {
  const auto [entry, is_new] = modules_.try_emplace(path);
  if (is_new) entry->second.path = path;
  return &entry->second;
}

const ModuleOutline& ImportGraph::Outline(Module* module) {
  if (!module->outline) {
    app_.project().Ask(kOutlineOfModule, "", module->path, [&](const SourceText& source) {
      return HashOfOutline(module->outline.emplace(ScanModule(source.text)));
    });
  }
  return *module->outline;
}

ImportGraph::Module* ImportGraph::Resolve(std::string_view from, std::string_view specifier) {
  const Resolution& resolution = app_.project().resolver().Resolve(from, specifier);
  const std::string& target = resolution.target;
  const bool is_module = resolution.kind == Resolution::Kind::kFile &&
                         (IsScriptPath(target) || (MayHoldMarkup(target) && !IsHtmlPath(target)));
  return is_module && app_.HasInterface(target) ? At(target) : nullptr;
}

ImportGraph::Modules ImportGraph::Imported(std::string_view from, std::string_view specifier,
                                           std::string_view name) {
  Module* target = Resolve(from, specifier);
  return target ? Definers(target, name) : Modules();
}

const ImportGraph::Modules& ImportGraph::Definers(Module* module, std::string_view name) {
  const auto [entry, is_new] = module->definers.try_emplace(name);
  if (is_new) {
    Visited visited;
    // A name that we cannot trace, as in CommonJS, is taken to be the module's own.
    if (!Search(module, name, 0, visited, entry->second)) entry->second = {module};
  }
  return entry->second;
}

bool ImportGraph::Search(Module* module, std::string_view name, int depth, Visited& visited,
                         Modules& found) {
  // Generated files can be huge, and nothing in them is wanted.
  if (name.empty() || depth > kMaxBarrelDepth || !IsSource(module)) return false;
  const ModuleOutline& outline = Outline(module);
  const bool whole = name == kWholeModule;
  const bool is_own = std::ranges::find(outline.exports, name) != outline.exports.end();
  if (is_own || outline.reexports.empty()) {
    if (is_own || whole) found.push_back(module);
    return is_own || whole;
  }
  if (!visited[module].insert(name).second) return whole;
  if (whole) found.push_back(module);

  for (const ImportedName& passed : outline.reexports) {
    if (!whole && passed.alias != name) continue;
    Module* source = Resolve(module->path, passed.specifier);
    if (source && !Search(source, passed.name, depth + 1, visited, found)) found.push_back(source);
    if (!whole) return true;
  }
  if (whole || name == "default") return whole;

  const auto has_name = [&](Module* source) {
    return Search(source, name, depth + 1, visited, found);
  };
  const Module::Stars& stars = StarsOf(module);
  const auto direct = stars.source_of_name.find(name);
  if (direct != stars.source_of_name.end()) return has_name(direct->second);
  return std::ranges::any_of(stars.barrels, has_name);
}

const ImportGraph::Module::Stars& ImportGraph::StarsOf(Module* barrel) {
  if (barrel->stars) return *barrel->stars;
  Module::Stars& stars = barrel->stars.emplace();
  for (const ImportedName& passed : Outline(barrel).reexports) {
    Module* source =
        passed.alias == kWholeModule ? Resolve(barrel->path, passed.specifier) : nullptr;
    if (!source || !IsSource(source)) continue;
    const ModuleOutline& outline = Outline(source);
    for (std::string_view name : outline.exports) stars.source_of_name.emplace(name, source);
    for (const ImportedName& name : outline.reexports)
      stars.source_of_name.emplace(name.alias, source);
    if (outline.Exports(kWholeModule)) stars.barrels.push_back(source);
  }
  return stars;
}

ImportGraph::Modules ImportGraph::FindUses(Module* module) {
  Modules uses;
  // Documentation sites have thousands of such pages, which are prose and bind nothing.
  if (module->path.ends_with(".mdx")) return uses;
  if (IsHtmlPath(module->path)) {
    for (const std::string& source : ScriptSources(app_.project().Text(module->path))) {
      if (auto script = FindPageScript(app_.project().files(), module->path, source)) {
        uses.push_back(At(script_paths_.emplace_back(std::move(*script))));
      }
    }
  }
  for (const std::string_view path : AngularUsesOf(app_.project(), module->path))
    uses.push_back(At(path));
  for (const std::string_view path : ImplicitlyUsedFiles(app_.project(), module->path))
    uses.push_back(At(path));
  std::string_view specifier;
  Module* target = nullptr;
  for (const ImportedName& imported : Outline(module).imports) {
    if (imported.specifier != specifier) {
      specifier = imported.specifier;
      target = Resolve(module->path, specifier);
    }
    if (!target) continue;
    const Modules& definers = Definers(target, imported.name);
    uses.insert(uses.end(), definers.begin(), definers.end());
  }
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return uses;
}

bool ImportGraph::IsSource(Module* module) {
  // Only a yes is kept, since routes found later may vouch for a folder.
  module->is_source = module->is_source || app_.RoleOf(module->path) != FolderRole::kForeign;
  return module->is_source;
}

void ImportGraph::ForEachUse(Module* module, const std::function<void(Module*)>& visit) {
  if (!module->uses) module->uses = FindUses(module);
  for (Module* used : *module->uses) {
    if (IsSource(used) && !module->cut.contains(used)) visit(used);
  }
}

ImportGraph::Modules ImportGraph::Reach(const Modules& starts) {
  Modules reached;
  std::unordered_set<Module*> seen;
  const std::function<void(Module*)> add = [&](Module* module) {
    if (seen.insert(module).second) reached.push_back(module);
  };
  std::ranges::for_each(starts, add);
  for (std::size_t done = 0; done != reached.size();) ForEachUse(reached[done++], add);
  return reached;
}

}  // namespace toolsweep
