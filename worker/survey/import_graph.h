#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "worker/survey/app_scope.h"
#include "worker/survey/import_scan.h"

namespace toolsweep {

/// A hash of what a file imports and exports.
extern const FileQuestion kOutlineOfModule;

/// Which file uses which, found on demand. An import from a barrel leads straight to the file that
/// defines the name, so that one barrel does not tie every page to every component.
class ImportGraph {
 public:
  struct Module {
    std::string_view path;

   private:
    friend class ImportGraph;

    /// What its `export *` lines lead to, one step down.
    struct Stars {
      std::unordered_map<std::string_view, Module*> source_of_name;
      std::vector<Module*> barrels;
    };

    std::optional<ModuleOutline> outline;
    std::optional<Stars> stars;
    std::optional<std::vector<Module*>> uses;
    std::unordered_set<Module*> cut;
    bool is_source = false;
    std::unordered_map<std::string_view, std::vector<Module*>> definers;
  };
  using Modules = std::vector<Module*>;

  explicit ImportGraph(AppScope& app) : app_(app) {}

  AppScope& app() const { return app_; }

  /// `path` must outlive the graph.
  Module* At(std::string_view path);

  const ModuleOutline& Outline(Module* module);

  /// The files that `import {name} from specifier` brings into `from`.
  Modules Imported(std::string_view from, std::string_view specifier, std::string_view name);

  /// The file itself, and those whose exports it passes on.
  Modules Whole(Module* module) { return Definers(module, kWholeModule); }

  /// Removes an edge for good. A router's file imports every page, but shows only one at a time.
  void Cut(Module* from, Module* to) { from->cut.insert(to); }

  /// Calls `visit` with each source file that `module` uses.
  void ForEachUse(Module* module, const std::function<void(Module*)>& visit);

  /// All that `starts` lead to, nearest first.
  Modules Reach(const Modules& starts);

 private:
  using Visited = std::unordered_map<Module*, std::unordered_set<std::string_view>>;

  Module* Resolve(std::string_view from, std::string_view specifier);
  const Modules& Definers(Module* module, std::string_view name);
  bool Search(Module* module, std::string_view name, int depth, Visited& visited, Modules& found);
  const Module::Stars& StarsOf(Module* barrel);
  Modules FindUses(Module* module);
  bool IsSource(Module* module);

  AppScope& app_;
  std::unordered_map<std::string_view, Module> modules_;
  std::deque<std::string> script_paths_;
};

}  // namespace toolsweep
