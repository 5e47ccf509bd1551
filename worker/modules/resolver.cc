#include "worker/modules/resolver.h"

#include <algorithm>

#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/modules/package_entry.h"

namespace toolsweep {
namespace {

bool IsRelativeSpecifier(std::string_view specifier) {
  return specifier == "." || specifier == ".." || specifier.starts_with("./") ||
         specifier.starts_with("../");
}

bool IsDeclarationFile(std::string_view path) {
  return path.ends_with(".d.ts") || path.ends_with(".d.mts") || path.ends_with(".d.cts");
}

/// No package can have such a name.
bool LooksLocal(std::string_view specifier) {
  return specifier.empty() || specifier.starts_with("@/") || specifier.find_first_of("~#/") == 0;
}

Resolution FileOrMissing(std::optional<std::string> file, std::string_view specifier) {
  if (file) return {Resolution::Kind::kFile, std::move(*file)};
  return {Resolution::Kind::kMissing, std::string(specifier)};
}

}  // namespace

const Resolution& Resolver::Resolve(std::string_view from_file, std::string_view specifier) {
  // Bundlers take instructions after a question mark.
  specifier = specifier.substr(0, specifier.find('?'));
  const std::string_view folder = DirName(from_file);
  if (IsRelativeSpecifier(specifier)) {
    std::string path = JoinPath(folder, specifier);
    const bool names_folder = specifier.ends_with('/') || specifier.ends_with('.');
    if (names_folder && !files_.Contains(JoinPath(path, "package.json"))) {
      path = JoinPath(path, "index");
    }
    auto [answer, is_new] = relative_.try_emplace(std::move(path));
    if (is_new) answer->second = FileOrMissing(ResolvePath(answer->first), answer->first);
    return answer->second;
  }
  Scope& scope = ScopeOf(folder);
  auto [answer, is_new] = EntryOf(scope.answers, specifier);
  if (is_new) answer->second = ResolveInScope(scope, specifier);
  return answer->second;
}

Resolver::Scope& Resolver::ScopeOf(std::string_view folder) {
  if (auto known = scope_of_folder_.find(folder); known != scope_of_folder_.end()) {
    return *known->second;
  }
  const std::string key(folder);
  const std::optional<std::string> config = FindCompilerConfig(files_, folder);
  Scope* scope = nullptr;
  if (config || folder.empty() || files_.Contains(key + "/package.json")) {
    scope = &scopes_[key];
    scope->package = packages_.Owner(folder);
    if (config) {
      scope->config = ReadCompilerConfig(files_, packages_, *config);
    } else if (!folder.empty()) {
      scope->config = ScopeOf(DirName(folder)).config;
    }
  } else {
    scope = &ScopeOf(DirName(folder));
  }
  return *(scope_of_folder_[key] = scope);
}

Resolution Resolver::ResolveInScope(Scope& scope, std::string_view specifier) {
  std::optional<std::string> file = ResolveAlias(scope.config.aliases, specifier);
  if (!file && scope.config.base_url) file = Probe(JoinPath(*scope.config.base_url, specifier));
  if (!file && specifier.starts_with('#')) {
    const Json& imports = Member(packages_.Manifest(scope.package), "imports");
    file = ResolveInPackage(scope.package, MappedTargets(imports, specifier));
  }
  // Dev servers serve the package's folder at "/".
  if (!file && specifier.starts_with('/')) file = Probe(JoinPath(scope.package, specifier));
  if (!file) {
    if (!scope.bundler_aliases) scope.bundler_aliases = ReadBundlerAliases(files_, scope.package);
    file = ResolveAlias(*scope.bundler_aliases, specifier);
  }
  if (file || LooksLocal(specifier)) return FileOrMissing(std::move(file), specifier);

  const PackageSpecifier split = SplitSpecifier(specifier);
  if (const auto package = packages_.FindByName(scope.package, split.name)) {
    return FileOrMissing(ResolveEntry(*package, split.subpath), specifier);
  }
  return {Resolution::Kind::kPackage, std::string(specifier)};
}

std::optional<std::string> Resolver::ResolveAlias(const std::vector<Alias>& aliases,
                                                  std::string_view specifier) {
  std::vector<std::pair<std::string_view, const Alias*>> matches;
  for (const Alias& alias : aliases) {
    if (const auto star = MatchStar(alias.pattern, specifier)) matches.emplace_back(*star, &alias);
  }
  // The most specific pattern leaves the least to its star.
  std::ranges::stable_sort(matches, {}, [](const auto& match) { return match.first.size(); });
  for (const auto& [star, alias] : matches) {
    for (const std::string& target : alias->targets) {
      auto file = ResolvePath(JoinPath("", ReplaceAll(target, "*", star)));
      if (file && !IsDeclarationFile(*file)) return file;
    }
  }
  return std::nullopt;
}

std::optional<std::string> Resolver::ResolveInPackage(const std::string& package,
                                                      const std::vector<std::string>& targets) {
  if (targets.empty()) return std::nullopt;
  const CompilerConfig& config = ScopeOf(package).config;
  const auto in_package = [&](const std::optional<std::string>& folder) {
    return folder && IsWithin(*folder, package) ? JoinPath("", folder->substr(package.size())) : "";
  };
  for (const std::string& target : targets) {
    std::optional<std::string> literal = Probe(JoinPath(package, target));
    // Plain JavaScript may be a committed build, and then its source is the better answer.
    if (literal && !literal->ends_with("js") && !IsDeclarationFile(*literal)) return literal;
    for (const std::string& stem :
         SourceStems(target, in_package(config.out_dir), in_package(config.root_dir))) {
      if (auto source = Probe(JoinPath(package, stem))) return source;
    }
    if (literal && !IsDeclarationFile(*literal)) return literal;
  }
  return std::nullopt;
}

std::optional<std::string> Resolver::ResolveEntry(const std::string& package,
                                                  std::string_view subpath) {
  std::vector<std::string> targets = EntryTargets(packages_.Manifest(package), subpath);
  // A bundle's name need not be that of its source.
  targets.push_back(JoinPath("src", subpath));
  if (subpath == ".") targets.insert(targets.end(), {"src/main", "lib/main"});
  return ResolveInPackage(package, targets);
}

std::optional<std::string> Resolver::ResolvePath(const std::string& path) {
  if (auto file = Probe(path)) return file;
  if (files_.Contains(JoinPath(path, "package.json"))) return ResolveEntry(path, ".");
  return std::nullopt;
}

std::optional<std::string> Resolver::Probe(const std::string& path) const {
  if (files_.Contains(path)) return path;
  if (auto script = FindScript(files_, path)) return script;
  // TypeScript has imports name the compiled file.
  if (IsScriptPath(path)) {
    const std::string_view stem(path.data(), path.size() - Extension(path).size());
    if (auto source = FindScript(files_, stem)) return source;
  }
  if (auto index = FindScript(files_, path.empty() ? "index" : path + "/index")) return index;
  for (const char* ending : {".json", ".vue", "/index.vue"}) {
    if (files_.Contains(path + ending)) return path + ending;
  }
  return std::nullopt;
}

}  // namespace toolsweep
