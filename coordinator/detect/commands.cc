#include "coordinator/detect/commands.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "coordinator/detect/dev_port.h"
#include "coordinator/detect/server_apps.h"
#include "coordinator/detect/surroundings.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

const Words kStartScripts = {"dev",     "start",      "serve",        "develop",  "start:dev",
                             "dev:web", "dev:client", "dev:frontend", "start:web"};
const Words kTypecheckScripts = {"typecheck",   "type-check", "check-types", "check:types",
                                 "types:check", "lint:types", "test:types",  "test:typecheck",
                                 "ts:check",    "lint:tsc",   "tsc"};

struct PackageManager {
  std::string_view name;
  Words lock_files;
  std::string_view exec;  ///< Runs an installed program, and never downloads one.
};

const PackageManager kPackageManagers[] = {
    {"pnpm", {"pnpm-lock.yaml", "pnpm-workspace.yaml"}, "pnpm exec"},
    {"yarn", {"yarn.lock"}, "yarn run"},
    {"bun", {"bun.lock", "bun.lockb"}, "bun run"},
    {"npm", {"package-lock.json", "npm-shrinkwrap.json"}, "npx --no-install"},
};

const PackageManager& FindPackageManager(const FileIndex& files, Packages& packages,
                                         std::string_view root) {
  for (const std::string& folder : FoldersUpToCheckout(files, root)) {
    const std::string declared = StringAt(packages.Manifest(folder), "packageManager");
    for (const PackageManager& manager : kPackageManagers) {
      if (declared.starts_with(fmt::format("{}@", manager.name))) return manager;
    }
    for (const PackageManager& manager : kPackageManagers) {
      for (std::string_view lock_file : manager.lock_files) {
        const std::string path = JoinPath(folder, lock_file);
        if (folder.starts_with("..") ? IsOnDisk(files, path) : files.Contains(path)) return manager;
      }
    }
  }
  return *std::ranges::find(kPackageManagers, "npm", &PackageManager::name);
}

/// A script's command line, with the scripts that it calls written out.
std::string ExpandScript(const Json& scripts, std::string_view name, int depth = 3) {
  const std::string line = StringAt(scripts, name);
  std::string expanded;
  bool after_runner = false;
  for (std::string_view word : Split(line, ' ')) {
    std::string_view called = word.substr(std::min(word.size(), word.find_first_not_of("\"'")));
    called = called.substr(0, called.find_first_of("\"'"));
    if (called.starts_with("npm:")) called.remove_prefix(4);
    const bool is_call = (after_runner || Contains(word, "npm:")) && called != name && depth > 0 &&
                         Member(scripts, called).is_string();
    expanded += is_call ? "; " + ExpandScript(scripts, called, depth - 1) : " " + std::string(word);
    static const Words kRunners = {"run", "npm",   "yarn",  "pnpm",
                                   "bun", "run-p", "run-s", "npm-run-all"};
    after_runner = std::ranges::count(kRunners, called) > 0 ||
                   (after_runner && (is_call || word.starts_with("--")));
    if (expanded.size() > 4096) break;
  }
  return expanded;
}

class CommandFinder {
 public:
  CommandFinder(const FileIndex& files, Packages& packages, const AppFolder& app)
      : files_(files),
        packages_(packages),
        app_(app),
        scripts_(Member(packages.Manifest(app.root), "scripts")),
        manager_(FindPackageManager(files, packages, app.root)) {}

  AppCommands Find() {
    const Json project = NxProject(files_, app_.root);
    const bool is_static = app_.stack == &StaticSiteStack();
    if (const auto script = FindServingScript(files_, packages_, app_.root)) {
      commands_.start = Run(script->name);
      commands_.port = script->port;
    } else if (project.is_object()) {
      AddNxTargets(project);
    } else if (is_static) {
      return commands_;
    } else {
      commands_.start = FirstScript(kStartScripts);
      if (!commands_.start && !app_.stack->start.empty()) commands_.start = Exec(app_.stack->start);
      if (commands_.start) commands_.port = PortServedBy(files_, app_.root, app_.stack->start);
    }
    commands_.package_manager = manager_.name;
    if (!commands_.build) commands_.build = FirstScript({"build"});
    if (!commands_.typecheck) commands_.typecheck = Typecheck();
    // What `npm init` writes is no test.
    if (!commands_.test && !Contains(StringAt(scripts_, "test"), "no test specified")) {
      commands_.test = FirstScript({"test", "test:unit"});
    }
    return commands_;
  }

 private:
  std::string Run(std::string_view script) const {
    return fmt::format("{} run {}", manager_.name, script);
  }

  std::string Exec(std::string_view line) const {
    return fmt::format("{} {}", manager_.exec, line);
  }

  std::optional<std::string> FirstScript(const Words& names) const {
    for (std::string_view name : names) {
      if (Member(scripts_, name).is_string()) return Run(name);
    }
    return std::nullopt;
  }

  std::optional<std::string> Typecheck() const {
    if (auto script = FirstScript(kTypecheckScripts)) return script;
    const Json config = ReadJsonConfig(files_, JoinPath(app_.root, "tsconfig.json"));
    if (config.is_null() || !packages_.IsAvailable(app_.root, "typescript")) return std::nullopt;
    // tsc by itself cannot read Vue's components.
    const bool is_vue =
        packages_.Dependency(app_.root, "vue") || packages_.Dependency(app_.root, "nuxt");
    if (is_vue && !packages_.IsAvailable(app_.root, "vue-tsc")) return std::nullopt;
    const std::string check = is_vue ? "vue-tsc --noEmit" : "tsc --noEmit";
    // A configuration that only lists others checks nothing by itself.
    if (Member(config, "files") != Json::array()) return Exec(check);
    if (!files_.Contains(JoinPath(app_.root, "tsconfig.app.json"))) return std::nullopt;
    return Exec(check + " -p tsconfig.app.json");
  }

  /// Nx's plugins infer targets that project.json does not list.
  void AddNxTargets(const Json& project) {
    const std::string name = ShellWord(StringAt(project, "name", BaseName(app_.root)));
    const Json& targets = Member(project, "targets");
    const auto target = [&](std::string_view task) {
      return Exec(fmt::format("nx {} {}", task, name));
    };
    const bool has_serve = targets.contains("serve");
    const bool is_dev =
        !has_serve && (targets.contains("dev") || app_.stack->start.ends_with(" dev"));
    commands_.start = target(is_dev ? "dev" : "serve");
    commands_.port = PortOption(CompactJson(Member(targets, is_dev ? "dev" : "serve")));
    const bool has_vite = FindScript(files_, JoinPath(app_.root, "vite.config")).has_value();
    if (!commands_.port) {
      commands_.port = PortServedBy(files_, app_.root,
                                    has_vite ? "vite"
                                    : is_dev ? app_.stack->start
                                             : "nx serve");
    }
    commands_.build = target("build");
    if (targets.contains("typecheck")) commands_.typecheck = target("typecheck");
    if (targets.contains("test")) commands_.test = target("test");
  }

  const FileIndex& files_;
  Packages& packages_;
  const AppFolder& app_;
  const Json& scripts_;
  const PackageManager& manager_;
  AppCommands commands_;
};

}  // namespace

AppCommands FindCommands(const FileIndex& files, Packages& packages, const AppFolder& app) {
  if (std::optional<AppCommands> commands = CommandsOfServerApp(files, app)) return *commands;
  return CommandFinder(files, packages, app).Find();
}

std::optional<ServingScript> FindServingScript(const FileIndex& files, Packages& packages,
                                               std::string_view folder) {
  const Json& scripts = Member(packages.Manifest(folder), "scripts");
  for (std::string_view name : kStartScripts) {
    if (const auto port = PortServedBy(files, folder, ExpandScript(scripts, name))) {
      return ServingScript{std::string(name), *port};
    }
  }
  return std::nullopt;
}

Json NxProject(const FileIndex& files, std::string_view folder) {
  for (std::string_view above = folder;; above = DirName(above)) {
    if (files.Contains(JoinPath(above, "nx.json"))) break;
    if (above.empty()) return nullptr;
  }
  return ReadJsonConfig(files, JoinPath(folder, "project.json"));
}

}  // namespace toolsweep
