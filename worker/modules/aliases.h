#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_index.h"
#include "support/packages.h"

namespace toolsweep {

/// What the star of `pattern` stands for in `text`; empty for an exact match without a star.
std::optional<std::string_view> MatchStar(std::string_view pattern, std::string_view text);

/// One entry of tsconfig's `paths`, or the like. Pattern and targets may hold one star.
struct Alias {
  std::string pattern;
  std::vector<std::string> targets;  ///< Relative to the root of the run.
};

/// The configuration file that governs the source below `folder`, if that folder has one.
std::optional<std::string> FindCompilerConfig(const FileIndex& files, std::string_view folder);

struct CompilerConfig {
  std::vector<Alias> aliases;
  std::optional<std::string> base_url;
  std::optional<std::string> root_dir;
  std::optional<std::string> out_dir;
};

/// Reads a tsconfig or jsconfig with all that it extends, and adds the aliases of the
/// configurations that it references within its own package. Unreadable parts are left out.
CompilerConfig ReadCompilerConfig(const FileIndex& files, Packages& packages,
                                  const std::string& path);

/// The aliases that the Vite, webpack or similar configuration in `folder` spells out literally.
std::vector<Alias> ReadBundlerAliases(const FileIndex& files, std::string_view folder);

}  // namespace toolsweep
