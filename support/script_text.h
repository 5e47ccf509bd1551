#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// JavaScript as plain text, for questions too small to be worth a parse.

namespace toolsweep {

/// The offset after the comment, string or template literal that starts at `at`, or `at` itself
/// if none does. A quote that is not closed on its line, as in JSX text, starts nothing.
std::size_t SkipCommentOrString(std::string_view text, std::size_t at);

/// The same text with spaces in place of its comments.
std::string BlankComments(std::string_view text);

/// What lies between the bracket at `open` and its partner, or the rest of the text if it has
/// none.
std::string_view BracketedText(std::string_view text, std::size_t open);

/// The source of the value in the first `key: value` of `text`, which must be free of comments.
/// Empty if there is none.
std::string_view PropertyText(std::string_view text, std::string_view key);

/// The `src` of each script tag of an HTML page, outside comments and unless it is on another host.
std::vector<std::string> ScriptSources(std::string_view html);

inline bool MayOpenCommentOrString(char c) { return c == '/' || c == '"' || c == '\'' || c == '`'; }

inline bool IsIdentifierByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace toolsweep
