// An insertion can make a line too long, whereupon we or a formatter break it up. This finds the
// pieces of such a line and says how to join them again.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// A line as it was before any insertion, cut where one went in.
struct CutLine {
  std::string before;
  std::string after;
};

struct Replacement {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// What has become of a line.
struct FoundLine {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t distance = 0;  ///< From the line as it was; 0 if only white space differs.
  /// In order. They undo only layout, so words that someone has changed stay changed. None if
  /// someone has added lines or comments in between, for the layout is then theirs.
  std::vector<Replacement> joins;
};

/// `text` lacks the insertion, which stood at `cut`.
FoundLine FindLine(std::string_view text, std::size_t cut, const CutLine& line);

/// Letters, digits and what else can be a part of a name.
bool IsNameByte(char byte);

}  // namespace toolsweep
