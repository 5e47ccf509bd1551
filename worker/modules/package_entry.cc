#include "worker/modules/package_entry.h"

#include <algorithm>

#include "support/json.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/modules/aliases.h"

namespace toolsweep {
namespace {

constexpr std::string_view kOutputFolders[] = {
    "dist", "build", "lib", "out", "esm", "cjs", "es", "umd", "mjs", "types", "module", "commonjs"};

bool IsOutputFolder(std::string_view name) {
  return std::ranges::find(kOutputFolders, name) != std::end(kOutputFolders);
}

/// Every condition is a lead to the same source, but the browser's come first.
void CollectTargets(const Json& value, std::string_view star, std::vector<std::string>& targets) {
  if (value.is_string()) targets.push_back(ReplaceAll(value.get<std::string>(), "*", star));
  if (!value.is_structured()) return;
  for (const bool browser_pass : {true, false}) {
    for (const auto& entry : value.items()) {
      const std::string& condition = entry.key();
      const bool for_browser = condition != "types" && condition != "require" &&
                               condition != "node" && !condition.starts_with("react-");
      if (for_browser == browser_pass) CollectTargets(entry.value(), star, targets);
    }
  }
}

std::string_view WithoutBuiltExtension(std::string_view path) {
  if (IsScriptPath(path)) path.remove_suffix(Extension(path).size());
  for (std::string_view flavour : {".d", ".esm", ".es", ".cjs", ".umd", ".min", ".modern"}) {
    if (path.ends_with(flavour)) path.remove_suffix(flavour.size());
  }
  return path;
}

}  // namespace

PackageSpecifier SplitSpecifier(std::string_view specifier) {
  std::size_t end = specifier.find('/');
  if (specifier.starts_with('@') && end != std::string_view::npos) {
    end = specifier.find('/', end + 1);
  }
  end = std::min(end, specifier.size());
  return {specifier.substr(0, end), "." + std::string(specifier.substr(end))};
}

std::vector<std::string> MappedTargets(const Json& map, std::string_view key) {
  std::vector<std::string> targets;
  const bool has_subpaths =
      map.is_object() && !map.empty() && map.begin().key().find_first_of(".#") == 0;
  if (!has_subpaths) {
    if (key == ".") CollectTargets(map, "", targets);
    return targets;
  }
  const Json* best = nullptr;
  std::string_view best_star;
  for (const auto& entry : map.items()) {
    const auto star = MatchStar(entry.key(), key);
    if (star && (!best || star->size() < best_star.size())) {
      best = &entry.value();
      best_star = *star;
    }
  }
  if (best) CollectTargets(*best, best_star, targets);
  return targets;
}

std::vector<std::string> EntryTargets(const Json& manifest, std::string_view subpath) {
  std::vector<std::string> targets = MappedTargets(Member(manifest, "exports"), subpath);
  if (subpath == ".") {
    for (const char* key : {"source", "browser", "module", "main", "types"}) {
      if (Member(manifest, key).is_string()) targets.push_back(StringAt(manifest, key));
    }
  }
  targets.emplace_back(subpath);
  return targets;
}

std::vector<std::string> SourceStems(std::string_view target, std::string_view out_dir,
                                     std::string_view root_dir) {
  std::vector<std::string> stems;
  const std::string path = JoinPath("", WithoutBuiltExtension(target));
  std::string_view rest = path;
  const auto add_stems = [&] {
    for (std::string_view source : {root_dir, std::string_view("src"), std::string_view()}) {
      stems.push_back(JoinPath(source, rest));
    }
  };
  if (!out_dir.empty() && IsWithin(rest, out_dir)) {
    rest.remove_prefix(std::min(rest.size(), out_dir.size() + 1));
    add_stems();
  }
  while (!rest.empty()) {
    const std::string_view first = rest.substr(0, rest.find('/'));
    if (!IsOutputFolder(first)) break;
    rest.remove_prefix(std::min(rest.size(), first.size() + 1));
    add_stems();
  }
  return stems;
}

}  // namespace toolsweep
