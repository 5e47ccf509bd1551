#include "worker/modules/aliases.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <set>

#include "support/json.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/modules/package_entry.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxExtendedConfigs = 64;

/// Applies a chain of `extends` the way TypeScript does: later files replace whole options, and
/// a path is relative to the file that states it.
class ConfigChain {
 public:
  ConfigChain(const FileIndex& files, Packages& packages, const std::string& path)
      : files_(files), packages_(packages), config_dir_(DirName(path)) {
    references_ = Member(Apply(path), "references");
  }

  const Json& references() const { return references_; }

  CompilerConfig Finish() {
    for (const auto& entry : paths_.items()) {
      Alias& alias = config_.aliases.emplace_back(Alias{entry.key(), {}});
      for (const std::string& target : StringsAt(paths_, entry.key())) {
        alias.targets.push_back(Locate(config_.base_url.value_or(paths_dir_), target));
      }
    }
    return std::move(config_);
  }

 private:
  Json Apply(const std::string& path) {
    if (seen_.size() == kMaxExtendedConfigs || !seen_.insert(path).second) return nullptr;
    Json config = ReadJsonConfig(files_, path);
    const std::string_view folder = DirName(path);

    std::vector<std::string> parents = StringsAt(config, "extends");
    if (parents.empty()) parents.push_back(StringAt(config, "extends"));
    for (const std::string& parent : parents) {
      if (auto found = FindParent(folder, parent)) Apply(*found);
    }

    const Json& options = Member(config, "compilerOptions");
    const auto take_folder = [&](std::string_view key, std::optional<std::string>& option) {
      if (Member(options, key).is_string()) option = Locate(folder, StringAt(options, key));
    };
    take_folder("baseUrl", config_.base_url);
    take_folder("rootDir", config_.root_dir);
    take_folder("outDir", config_.out_dir);
    if (Member(options, "paths").is_object()) {
      paths_ = Member(options, "paths");
      paths_dir_ = folder;
    }
    return config;
  }

  std::optional<std::string> FindParent(std::string_view folder, std::string_view specifier) {
    if (specifier.empty()) return std::nullopt;
    std::vector<std::string> stems;
    if (specifier.starts_with('.')) {
      stems.push_back(JoinPath(folder, specifier));
    } else {
      const PackageSpecifier split = SplitSpecifier(specifier);
      const auto package = packages_.FindByName(folder, split.name);
      if (!package) return std::nullopt;
      for (const std::string& target : EntryTargets(packages_.Manifest(*package), split.subpath)) {
        stems.push_back(JoinPath(*package, target));
      }
    }
    for (const std::string& stem : stems) {
      for (const std::string& path : {stem, stem + ".json", JoinPath(stem, "tsconfig.json")}) {
        if (path.ends_with(".json") && files_.Contains(path)) return path;
      }
    }
    return std::nullopt;
  }

  std::string Locate(std::string_view folder, std::string_view path) const {
    constexpr std::string_view kConfigDir = "${configDir}";
    if (path.starts_with(kConfigDir)) return JoinPath(config_dir_, path.substr(kConfigDir.size()));
    return JoinPath(folder, path);
  }

  const FileIndex& files_;
  Packages& packages_;
  std::string config_dir_;
  std::set<std::string> seen_;
  CompilerConfig config_;
  Json references_;
  Json paths_ = Json::object();
  std::string paths_dir_;
};

/// The path that an expression such as `path.resolve(__dirname, "src", "lib")` builds.
std::string JoinLiterals(std::string_view folder, std::string_view expression) {
  static const RE2 kLiteral(R"re(["'`](?:\$\{\w+\})?([^"'`]*)["'`])re");
  std::string path(folder);
  re2::StringPiece rest(expression);
  for (std::string part; RE2::FindAndConsume(&rest, kLiteral, &part);) path = JoinPath(path, part);
  return path;
}

/// Nuxt, Quasar and Vue CLI have these built in, or state them in a tsconfig that they generate.
void AddVueAliases(const FileIndex& files, std::string_view folder, std::vector<Alias>& aliases) {
  const auto add = [&](const char* pattern, std::initializer_list<const char*> targets) {
    Alias& alias = aliases.emplace_back(Alias{pattern, {}});
    for (const char* target : targets) alias.targets.push_back(JoinPath(folder, target));
  };
  const std::string manifest = ReadHint(files, JoinPath(folder, "package.json"));
  if (Contains(manifest, "\"nuxt\"")) {
    for (const char* pattern : {"~/*", "@/*"}) add(pattern, {"app/*", "src/*", "*"});
    for (const char* pattern : {"~~/*", "@@/*"}) add(pattern, {"*"});
    add("#shared/*", {"shared/*"});
  } else if (Contains(manifest, "\"vue\"")) {
    add("@/*", {"src/*", "resources/js/*"});
  }
  if (!Contains(manifest, "\"quasar\"")) return;
  add("src/*", {"src/*"});
  for (const char* name : {"components", "layouts", "pages", "boot", "stores"})
    aliases.push_back(
        {fmt::format("{}/*", name), {JoinPath(folder, fmt::format("src/{}/*", name))}});
}

}  // namespace

std::optional<std::string_view> MatchStar(std::string_view pattern, std::string_view text) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return pattern == text ? std::optional(std::string_view()) : std::nullopt;
  }
  const std::string_view suffix = pattern.substr(star + 1);
  if (text.size() < pattern.size() - 1 || !text.starts_with(pattern.substr(0, star)) ||
      !text.ends_with(suffix)) {
    return std::nullopt;
  }
  return text.substr(star, text.size() - star - suffix.size());
}

std::optional<std::string> FindCompilerConfig(const FileIndex& files, std::string_view folder) {
  for (const char* name : {"tsconfig.json", "jsconfig.json", "tsconfig.base.json"}) {
    std::string path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
    if (files.Contains(path)) return path;
  }
  return std::nullopt;
}

CompilerConfig ReadCompilerConfig(const FileIndex& files, Packages& packages,
                                  const std::string& path) {
  ConfigChain chain(files, packages, path);
  CompilerConfig config = chain.Finish();
  for (const Json& reference : chain.references()) {
    std::string target = JoinPath(DirName(path), StringAt(reference, "path"));
    if (!target.ends_with(".json")) target = JoinPath(target, "tsconfig.json");
    if (packages.Owner(DirName(target)) != packages.Owner(DirName(path))) continue;
    const CompilerConfig part = ConfigChain(files, packages, target).Finish();
    config.aliases.insert(config.aliases.end(), part.aliases.begin(), part.aliases.end());
    if (!config.base_url) config.base_url = part.base_url;
  }
  return config;
}

std::vector<Alias> ReadBundlerAliases(const FileIndex& files, std::string_view folder) {
  std::vector<Alias> aliases;
  for (const char* stem :
       {"vite.config", "webpack.config", "webpack.common", "rsbuild.config", "rspack.config",
        "craco.config", "svelte.config", "vue.config", "nuxt.config", "astro.config"}) {
    const auto path = FindScript(files, JoinPath(folder, stem));
    if (!path) continue;
    const std::string text = BlankComments(ReadHint(files, *path));
    re2::StringPiece rest(PropertyText(text, "alias"));
    if (rest.empty()) continue;
    // `name: value`, or `find: "name", replacement: value`; a value may hold two levels of calls.
    static const RE2 kEntry(
        R"re((?:find\s*:\s*["']([^"']+)["']\s*,\s*replacement|["']?([@~#\w/.$*-]+)["']?)\s*:)re"
        R"re(((?:`[^`]*`|"[^"]*"|'[^']*'|[^,(){}]|\((?:[^()]|\([^()]*\))*\))+))re");
    for (std::string found, key, value; RE2::FindAndConsume(&rest, kEntry, &found, &key, &value);) {
      if (key == "find" || key == "replacement") continue;  // An entry with a regular expression.
      // A bare string names another package, except to SvelteKit, whose aliases are all paths.
      const bool is_path = Contains(value, "(") || Contains(value, "/") || key.starts_with('$') ||
                           std::string_view(stem) == "svelte.config";
      if (!is_path) continue;
      std::string name = found + key;
      if (name.ends_with('/')) name.pop_back();
      // SvelteKit lets both sides end in a star.
      if (name.ends_with("/*")) {
        aliases.push_back({name, {JoinLiterals(folder, value)}});
        continue;
      }
      const std::string target = JoinLiterals(folder, value);
      aliases.push_back({name, {target}});
      aliases.push_back({name + "/*", {JoinPath(target, "*")}});
    }
  }
  // SvelteKit states this one only in a tsconfig that it generates.
  aliases.push_back({"$lib", {JoinPath(folder, "src/lib")}});
  aliases.push_back({"$lib/*", {JoinPath(folder, "src/lib/*")}});
  AddVueAliases(files, folder, aliases);
  return aliases;
}

}  // namespace toolsweep
