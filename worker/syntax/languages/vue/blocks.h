// The top-level blocks of a single-file component. https://vuejs.org/api/sfc-spec.html
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace toolsweep {

struct VueBlock {
  /// Slices of the file.
  std::string_view attributes;
  std::string_view content;

  /// Empty if the attribute is absent or has no value.
  std::string Attribute(std::string_view name) const;
};

struct VueBlocks {
  std::optional<VueBlock> markup;
  std::optional<VueBlock> script;
  std::optional<VueBlock> setup;
};

VueBlocks SplitVueBlocks(std::string_view text);

/// Where the start tag or comment at `at` ends, whatever its quoted values hold. `at` itself if
/// neither starts there.
std::size_t EndOfVueTag(std::string_view text, std::size_t at);

}  // namespace toolsweep
