#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// A script without its indentation, and with only the first letter of each word that is no keyword
/// by the look of it. Neither changes its shape, whether in code, markup, a string or a comment,
/// and tree-sitter's lexer has half as much to read.
struct Abridgement {
  explicit Abridgement(std::string_view script);

  std::string text;
  /// For each offset in `text`, and for its end, the offset in the script.
  std::vector<std::uint32_t> origins;
};

}  // namespace toolsweep
