#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// Adjacent changed lines, without context.
struct Hunk {
  int line = 0;  ///< In the new text; for a pure deletion, the line before it.
  std::string removed;
  std::string added;
};

/// Empty if the texts are equal or either is binary.
std::vector<Hunk> DiffHunks(std::string_view before, std::string_view after);

/// One file's part of a patch that `git apply` accepts. A version is missing where the file is.
std::string UnifiedDiff(std::string_view path, const std::optional<std::string>& before,
                        const std::optional<std::string>& after);

}  // namespace toolsweep
