#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// The offset of each line's last byte; the text's size for the last line.
std::vector<std::uint32_t> LineEnds(std::string_view text);

/// Counts from 1. It reads all the text before `offset`, so it is for messages.
std::size_t LineNumberAt(std::string_view text, std::size_t offset);

/// If most lines of `text` end in a carriage return alone, a copy that has line feeds in their
/// place, and so the same offsets. The grammars and scanners know no other line end.
std::optional<std::string> WithLineFeeds(std::string_view text);

}  // namespace toolsweep
