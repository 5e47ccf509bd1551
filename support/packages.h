#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// Reads a tool's configuration as leniently as the tools do: with comments, trailing commas and
/// repeated keys. Null if the file is missing or is no JSON object.
Json ReadJsonConfig(const FileIndex& files, std::string_view path);

/// The file's text, or nothing if it is missing or unreadable. For files that only give hints.
std::string ReadHint(const FileIndex& files, std::string_view path);

/// The script that a page's `<script src>` names. An absolute `source` is looked for from the
/// page's folder upwards, since any of those folders may be the one that is served.
std::optional<std::string> FindPageScript(const FileIndex& files, std::string_view page,
                                          std::string_view source);

/// The extensions of JavaScript and TypeScript source, in the order in which imports try them.
inline constexpr std::string_view kScriptExtensions[] = {".ts",  ".tsx", ".js",  ".jsx",
                                                         ".mts", ".mjs", ".cts", ".cjs"};
bool IsScriptPath(std::string_view path);

/// The script whose path is `stem` plus one of those extensions.
std::optional<std::string> FindScript(const FileIndex& files, std::string_view stem);

/// A folder whose packages are installed together and import each other by name.
struct Workspace {
  std::string root;
  std::string tool;                   ///< "turborepo", "nx", "lerna", or empty.
  std::vector<std::string> patterns;  ///< Globs of members; "!" excludes.

  bool HasMember(std::string_view folder) const;
};

/// The package.json files and workspaces of a repository, each read on first use.
class Packages {
 public:
  explicit Packages(const FileIndex& files);
  ~Packages();

  /// Every folder that holds a package.json.
  const std::vector<std::string>& Folders();

  /// The package.json of exactly this folder, or null.
  const Json& Manifest(std::string_view folder);

  /// The nearest folder at or above `folder` that holds a package.json, or else the root.
  std::string_view Owner(std::string_view folder) const;

  /// The version range under which the folder's package.json lists `name`, in any section.
  std::optional<std::string> Dependency(std::string_view folder, std::string_view name);

  /// True if the package that holds `folder`, or the root of its workspace, depends on `name`.
  bool IsAvailable(std::string_view folder, std::string_view name);

  /// The nearest workspace whose root or member is the package in `folder`, or null.
  const Workspace* WorkspaceOf(std::string_view folder);

  /// The folder of the package that code in `folder` gets under `name`, if that package is part
  /// of this repository.
  std::optional<std::string> FindByName(std::string_view folder, std::string_view name);

 private:
  template <typename Value>
  using ByFolder = std::map<std::string, Value, std::less<>>;

  const Workspace* WorkspaceAt(std::string_view folder);
  const ByFolder<std::string>& MembersByName(const Workspace& workspace);

  const FileIndex& files_;
  std::optional<std::vector<std::string>> folders_;
  ByFolder<std::unique_ptr<Json>> manifests_;
  ByFolder<std::optional<Workspace>> workspaces_;
  ByFolder<ByFolder<std::string>> members_;
};

}  // namespace toolsweep
