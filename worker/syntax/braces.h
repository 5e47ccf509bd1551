// Templates that hold their code in single braces, as Svelte's and Astro's do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "worker/syntax/markup_tree.h"

namespace toolsweep {

/// Whether braces inside a quoted attribute value hold code.
enum class QuotedBraces : std::uint8_t { kCode, kText };

/// Each `{...}` at `span` that is outside comments, scripts and styles, as a kValue. A script
/// or style that closes itself, which HTML does not allow, is a kStatement. Refuses the file if a
/// brace or a comment is never closed.
std::vector<Island> FindBracedIslands(const TreeBuilder& builder, Span span, QuotedBraces quoted);

/// The offset after the string, comment, regular expression or pair of brackets that starts at
/// `at`, or else after that one byte. Past the end of `code` if a bracket is never closed.
std::size_t SkipCodeToken(std::string_view code, std::size_t at);

/// The offset after the `>` of the tag that starts at `at`.
std::size_t EndOfBracedTag(std::string_view code, std::size_t at);

/// What an island holds between its braces.
Span InsideBraces(const TreeBuilder& builder, Span island);

/// False for code that is only white space and comments.
bool HoldsCode(std::string_view code);

}  // namespace toolsweep
