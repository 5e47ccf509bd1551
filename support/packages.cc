#include "support/packages.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "support/error.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Blanks trailing commas. Returns false if the text is nested too deeply to be used safely.
bool PrepareLenientJson(std::string& text) {
  int depth = 0;
  std::size_t last = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if ((c == '{' || c == '[') && ++depth > kMaxJsonDepth) return false;
    if (c == '}' || c == ']') {
      --depth;
      if (text[last] == ',') text[last] = ' ';
    }
    const std::size_t next = std::max(at + 1, SkipCommentOrString(text, at));
    if (c > ' ' && c != '/') last = at;
    at = next;
  }
  return true;
}

std::vector<std::string> PnpmPatterns(const FileIndex& files, const std::string& path) {
  if (!files.Contains(path)) return {};
  try {
    return YAML::Load(ReadHint(files, path))["packages"].as<std::vector<std::string>>();
  } catch (const YAML::Exception&) {
    return {};  // Without a list, the file only holds pnpm's settings.
  }
}

}  // namespace

Json ReadJsonConfig(const FileIndex& files, std::string_view path) {
  std::string text = ReadHint(files, path);
  if (text.empty() || !PrepareLenientJson(text)) return nullptr;
  Json config = Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  if (config.is_object()) return config;
  return nullptr;
}

std::string ReadHint(const FileIndex& files, std::string_view path) {
  if (!files.Contains(path)) return "";
  try {
    return files.Read(path);
  } catch (const Error&) {
    return "";
  }
}

std::optional<std::string> FindPageScript(const FileIndex& files, std::string_view page,
                                          std::string_view source) {
  for (std::string_view folder = DirName(page);; folder = DirName(folder)) {
    std::string path = JoinPath(folder, source);
    if (files.Contains(path)) return path;
    if (folder.empty() || !source.starts_with('/')) return std::nullopt;
  }
}

bool IsScriptPath(std::string_view path) {
  return std::ranges::find(kScriptExtensions, Extension(path)) != std::end(kScriptExtensions);
}

std::optional<std::string> FindScript(const FileIndex& files, std::string_view stem) {
  std::string path;
  path.reserve(stem.size() + 4);
  for (std::string_view extension : kScriptExtensions) {
    if (files.Contains(path.assign(stem).append(extension))) return path;
  }
  return std::nullopt;
}

bool Workspace::HasMember(std::string_view folder) const {
  if (folder == root || !IsWithin(folder, root)) return false;
  const std::string relative(folder.substr(root.empty() ? 0 : root.size() + 1));
  bool member = false;
  for (std::string_view pattern : patterns) {
    if (!pattern.starts_with('!')) {
      member = member || MatchesGlob(pattern, relative);
    } else if (MatchesGlob(pattern.substr(1), relative)) {
      return false;
    }
  }
  return member;
}

Packages::Packages(const FileIndex& files) : files_(files) {}
Packages::~Packages() = default;

const std::vector<std::string>& Packages::Folders() {
  if (!folders_) {
    folders_.emplace();
    for (const std::string& path : files_.paths()) {
      if (path.ends_with("/package.json") || path == "package.json") {
        folders_->emplace_back(DirName(path));
      }
    }
  }
  return *folders_;
}

const Json& Packages::Manifest(std::string_view folder) {
  auto known = manifests_.find(folder);
  if (known == manifests_.end()) {
    Json manifest = ReadJsonConfig(files_, JoinPath(folder, "package.json"));
    known = manifests_.emplace(folder, std::make_unique<Json>(std::move(manifest))).first;
  }
  return *known->second;
}

std::string_view Packages::Owner(std::string_view folder) const {
  std::string manifest;
  while (!folder.empty() && !files_.Contains(manifest.assign(folder).append("/package.json"))) {
    folder = DirName(folder);
  }
  return folder;
}

std::optional<std::string> Packages::Dependency(std::string_view folder, std::string_view name) {
  const Json& manifest = Manifest(folder);
  for (const char* section : {"dependencies", "devDependencies", "peerDependencies"}) {
    const Json& range = Member(Member(manifest, section), name);
    if (range.is_string()) return range.get<std::string>();
  }
  return std::nullopt;
}

bool Packages::IsAvailable(std::string_view folder, std::string_view name) {
  const std::string_view owner = Owner(folder);
  if (Dependency(owner, name)) return true;
  const Workspace* workspace = WorkspaceOf(owner);
  return workspace && Dependency(workspace->root, name);
}

const Workspace* Packages::WorkspaceAt(std::string_view folder) {
  auto [slot, is_new] = workspaces_.try_emplace(std::string(folder));
  if (!is_new) return slot->second ? &*slot->second : nullptr;

  const auto has = [&](std::string_view name) { return files_.Contains(JoinPath(folder, name)); };
  Workspace workspace{.root = std::string(folder)};
  const Json& manifest = Manifest(folder);
  for (const std::vector<std::string>& patterns :
       {StringsAt(manifest, "workspaces"), StringsAt(Member(manifest, "workspaces"), "packages"),
        PnpmPatterns(files_, JoinPath(folder, "pnpm-workspace.yaml")),
        StringsAt(ReadJsonConfig(files_, JoinPath(folder, "lerna.json")), "packages")}) {
    workspace.patterns.insert(workspace.patterns.end(), patterns.begin(), patterns.end());
  }
  // Nx finds its projects anywhere.
  if (workspace.patterns.empty() && has("nx.json")) workspace.patterns = {"**"};
  if (workspace.patterns.empty()) return nullptr;

  if (has("lerna.json")) workspace.tool = "lerna";
  if (has("turbo.json") || has("turbo.jsonc")) workspace.tool = "turborepo";
  if (has("nx.json")) workspace.tool = "nx";
  return &slot->second.emplace(std::move(workspace));
}

const Workspace* Packages::WorkspaceOf(std::string_view folder) {
  for (std::string_view root = folder;; root = DirName(root)) {
    const Workspace* workspace = WorkspaceAt(root);
    if (workspace && (root == folder || workspace->HasMember(folder))) return workspace;
    if (root.empty()) return nullptr;
  }
}

const Packages::ByFolder<std::string>& Packages::MembersByName(const Workspace& workspace) {
  auto [members, is_new] = members_.try_emplace(workspace.root);
  if (is_new) {
    for (const std::string& folder : Folders()) {
      if (!workspace.HasMember(folder)) continue;
      members->second.emplace(StringAt(Manifest(folder), "name"), folder);
    }
  }
  return members->second;
}

std::optional<std::string> Packages::FindByName(std::string_view folder, std::string_view name) {
  const std::string_view owner = Owner(folder);
  const Json& manifest = Manifest(owner);
  const std::string range = Dependency(owner, name).value_or("");
  // Only a package with "exports" can import itself by name.
  if (StringAt(manifest, "name") == name && manifest.contains("exports") && range.empty()) {
    return std::string(owner);
  }
  for (std::string_view protocol : {"file:", "link:", "portal:"}) {
    if (!range.starts_with(protocol)) continue;
    std::string linked = JoinPath(owner, std::string_view(range).substr(protocol.size()));
    if (Manifest(linked).is_object()) return linked;
  }
  for (std::string_view root = owner;; root = DirName(root)) {
    const Workspace* workspace = WorkspaceAt(root);
    if (workspace && (root == owner || workspace->HasMember(owner))) {
      const ByFolder<std::string>& members = MembersByName(*workspace);
      if (auto member = members.find(name); member != members.end()) return member->second;
    }
    if (root.empty()) return std::nullopt;
  }
}

}  // namespace toolsweep
