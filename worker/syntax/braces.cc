#include "worker/syntax/braces.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/lines.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxRegexBytes = 300;

/// `at` itself if the slash there divides or closes a tag.
std::size_t SkipRegexLiteral(std::string_view code, std::size_t at) {
  const std::size_t before = code.substr(0, at).find_last_not_of(" \t\r\n");
  if (before == std::string_view::npos || !Contains("(,=:[!&|?{;", code.substr(before, 1)))
    return at;
  bool in_class = false;
  const std::size_t limit = std::min(code.size(), at + kMaxRegexBytes);
  for (std::size_t end = at + 1; end < limit && code[end] != '\n'; ++end) {
    if (code[end] == '/' && !in_class) return end + 1;
    in_class = code[end] == '[' || (in_class && code[end] != ']');
    if (code[end] == '\\') ++end;
  }
  return at;
}

/// One step over anything but a bracket or a template literal.
std::size_t SkipFlatToken(std::string_view code, std::size_t at) {
  // An apostrophe in a word of markup opens no string.
  if (code[at] == '\'' && at > 0 && IsIdentifierByte(code[at - 1])) return at + 1;
  std::size_t end = SkipCommentOrString(code, at);
  if (end == at && code[at] == '/') end = SkipRegexLiteral(code, at);
  return std::max(end, at + 1);
}

[[noreturn]] void RefuseUnclosed(std::string_view what, std::string_view text, std::size_t at) {
  throw Unparsable(fmt::format("the {} at line {} is never closed", what, LineNumberAt(text, at)));
}

/// Past the comment, script or style that starts at `at`, or else past its `<`.
std::size_t SkipRawMarkup(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at + 1);
  if (rest.starts_with("!--")) {
    const std::size_t end = text.find("-->", at);
    if (end == std::string_view::npos) RefuseUnclosed("comment", text, at);
    return end;
  }
  for (const std::string_view tag : {"script", "style"}) {
    if (!rest.starts_with(tag) || rest.find_first_of(" \t\r\n>") != tag.size()) continue;
    const std::size_t tag_end = EndOfBracedTag(text, at);
    if (text.substr(0, tag_end).ends_with("/>")) return tag_end;
    return std::min(text.find(fmt::format("</{}", tag), tag_end), text.size());
  }
  return at + 1;
}

/// Past the `="value"` that starts at `at`, or else past its `=`.
std::size_t SkipQuotedValue(std::string_view text, std::size_t at) {
  const std::string_view quote = text.substr(at + 1, 1);
  const std::size_t close = quote == "\"" || quote == "'" ? text.find(quote, at + 2) : at;
  return (close == std::string_view::npos ? at : close) + 1;
}

}  // namespace

std::size_t SkipCodeToken(std::string_view code, std::size_t at) {
  // Other brackets need not be balanced in markup text, so only the first one's kind counts.
  const std::size_t pair = std::string_view("([{").find(code[at]);
  const char opener = pair == std::string_view::npos ? '{' : code[at];
  const char closer = pair == std::string_view::npos ? '}' : ")]}"[pair];
  std::string awaited;
  do {
    const char byte = code[at];
    const bool in_template = awaited.ends_with('`');
    if (!awaited.empty() && byte == awaited.back()) {
      awaited.pop_back();
    } else if (in_template) {
      if (code.substr(at, 2) == "${") awaited += '}';
      if (byte == '\\' || !awaited.ends_with('`')) ++at;
    } else if (byte == '`' || byte == '{' || byte == opener) {
      awaited += byte == '`' ? '`' : (byte == '{' ? '}' : closer);
    } else {
      at = SkipFlatToken(code, at) - 1;
    }
  } while (++at < code.size() && !awaited.empty());
  return awaited.empty() ? at : code.size() + 1;
}

std::size_t EndOfBracedTag(std::string_view code, std::size_t at) {
  while (at < code.size() && code[at] != '>')
    at = Contains("{\"'`", code.substr(at, 1)) ? SkipCodeToken(code, at) : at + 1;
  return std::min(at + 1, code.size());
}

std::vector<Island> FindBracedIslands(const TreeBuilder& builder, Span span, QuotedBraces quoted) {
  const std::string_view text = builder.source().substr(0, span.end);
  const char* const stops = quoted == QuotedBraces::kText ? "<{=" : "<{";
  std::vector<Island> islands;
  for (auto at = text.find_first_of(stops, span.begin); at != std::string_view::npos;
       at = text.find_first_of(stops, at)) {
    if (text[at] != '{') {
      const std::size_t end = text[at] == '<' ? SkipRawMarkup(text, at) : SkipQuotedValue(text, at);
      const std::string_view skipped = text.substr(at, end - at);
      if (skipped.starts_with("<s") && skipped.ends_with("/>"))
        islands.push_back({builder.SpanOf(skipped), Island::Role::kStatement});
      at = end;
      continue;
    }
    // The slash of `{/if}` starts no regular expression.
    const bool ends_block = text.substr(at + 1).starts_with('/') && at + 2 < text.size() &&
                            IsIdentifierByte(text[at + 2]);
    const std::size_t end =
        ends_block ? std::min(text.find('}', at), text.size()) + 1 : SkipCodeToken(text, at);
    if (end > text.size()) RefuseUnclosed("brace", text, at);
    islands.push_back({builder.SpanOf(text.substr(at, end - at))});
    at = end;
  }
  return islands;
}

Span InsideBraces(const TreeBuilder& builder, Span island) {
  return builder.Trimmed({island.begin + 1, island.end - 1});
}

bool HoldsCode(std::string_view code) { return !Trim(BlankComments(code)).empty(); }

}  // namespace toolsweep
