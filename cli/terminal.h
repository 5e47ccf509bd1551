#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

namespace toolsweep {

/// The columns of the terminal that `out` writes to, or 0 if it is not one.
std::size_t TerminalWidth(std::FILE* out);

enum class Tone { kStrong, kGood, kWarning, kBad };

/// In colour if `out` is a terminal and NO_COLOR is unset or empty; otherwise as it is.
std::string Paint(Tone tone, std::string_view text, std::FILE* out = stdout);

/// Writes to standard output, and throws if that fails.
void PrintResult(std::string_view text);

/// Breaks `text` between words to fit the terminal, or 100 columns. It starts in column `indent`,
/// and so does each further line.
std::string WrapText(std::string_view text, std::size_t indent);

}  // namespace toolsweep
