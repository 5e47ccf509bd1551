#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"

// What a package.json says about the files behind an import. Targets are relative to the package,
// best first, and need not exist.

namespace toolsweep {

struct PackageSpecifier {
  std::string_view name;  ///< "@scope/ui"
  std::string subpath;    ///< "." or "./button"
};

PackageSpecifier SplitSpecifier(std::string_view specifier);

/// Looks `key` up in an `exports` or `imports` map, with patterns and conditions.
std::vector<std::string> MappedTargets(const Json& map, std::string_view key);

/// By `exports`, then `source`, `module` and `main`, then the subpath taken as a plain path.
std::vector<std::string> EntryTargets(const Json& manifest, std::string_view subpath);

/// Where the source of a file that is not built yet may lie, without an extension:
/// "dist/esm/a/index.js" gives "src/a/index", among others. Empty unless `target` is in `out_dir`
/// or in a usual output folder.
std::vector<std::string> SourceStems(std::string_view target, std::string_view out_dir,
                                     std::string_view root_dir);

}  // namespace toolsweep
