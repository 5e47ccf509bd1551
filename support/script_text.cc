#include "support/script_text.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

std::size_t EndOfQuoted(std::string_view text, std::size_t open) {
  const char quote = text[open];
  for (std::size_t from = open + 1;;) {
    const std::size_t close = text.find(quote, from);
    if (close == std::string_view::npos) return open;
    if (quote != '`' && Contains(text.substr(from, close - from), "\n")) return open;
    const std::size_t backslashes = close - 1 - text.find_last_not_of('\\', close - 1);
    from = close + 1;
    if (backslashes % 2 == 0) return from;
  }
}

std::size_t EndOfLine(std::string_view text, std::size_t at) {
  for (; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (text[at] == '\xE2' && (text.substr(at, 3) == "\u2028" || text.substr(at, 3) == "\u2029"))
      break;
  }
  return at;
}

/// The offset of the first closing bracket, or with `stop_at_comma` comma, that is outside all
/// brackets opened from `from` on.
std::size_t EndOfLevel(std::string_view text, std::size_t from, bool stop_at_comma) {
  int depth = 0;
  std::size_t at = from;
  while (at < text.size()) {
    const char c = text[at];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && depth-- == 0) break;
    if (c == ',' && depth == 0 && stop_at_comma) break;
    at = std::max(at + 1, SkipCommentOrString(text, at));
  }
  return at;
}

}  // namespace

std::size_t SkipCommentOrString(std::string_view text, std::size_t at) {
  const char c = text[at];
  if (!MayOpenCommentOrString(c)) return at;
  // An escaped delimiter out here is part of a regular expression.
  const char before = at > 0 ? text[at - 1] : ' ';
  if (before == '\\') return at;
  if (c != '/') return EndOfQuoted(text, at);

  const std::string_view opener = text.substr(at, 2);
  if (opener == "//" && before != ':') return EndOfLine(text, at);
  // "image/*" in JSX text is no comment.
  if (opener == "/*" && !IsAsciiLetterOrDigit(before)) {
    const std::size_t close = text.find("*/", at + 2);
    return close == std::string_view::npos ? text.size() : close + 2;
  }
  return at;
}

std::string BlankComments(std::string_view text) {
  std::string blanked(text);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = MayOpenCommentOrString(text[at]) ? SkipCommentOrString(text, at) : at;
    if (text[at] == '/') std::fill(blanked.begin() + at, blanked.begin() + end, ' ');
    at = std::max(at + 1, end);
  }
  return blanked;
}

std::string_view BracketedText(std::string_view text, std::size_t open) {
  return text.substr(open + 1, EndOfLevel(text, open + 1, /*stop_at_comma=*/false) - open - 1);
}

std::string_view PropertyText(std::string_view text, std::string_view key) {
  for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    if (at > 0 && (IsIdentifierByte(text[at - 1]) || text[at - 1] == '.')) continue;
    const std::size_t colon = text.find_first_not_of("\"' \t", at + key.size());
    if (colon == std::string_view::npos || text[colon] != ':') continue;
    const std::size_t end = EndOfLevel(text, colon + 1, /*stop_at_comma=*/true);
    return Trim(text.substr(colon + 1, end - colon - 1));
  }
  return {};
}

std::vector<std::string> ScriptSources(std::string_view html) {
  static const RE2 kTag(R"re((?is)<!--.*?-->|<script\s(?:[^>]*?\s)?src\s*=\s*["']?([^"'\s>?#]+))re",
                        RE2::Latin1);
  std::vector<std::string> sources;
  re2::StringPiece rest(html);
  for (std::string source; RE2::FindAndConsume(&rest, kTag, &source);) {
    if (!source.empty() && !Contains(source, "//")) sources.push_back(source);
  }
  return sources;
}

}  // namespace toolsweep
