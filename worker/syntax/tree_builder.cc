#include "worker/syntax/tree_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "support/text.h"
#include "worker/syntax/lines.h"

namespace toolsweep {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// Zero unless all of `digits` is a number.
std::uint32_t ParseCode(std::string_view digits, int base) {
  std::uint32_t code = 0;
  const char* end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, code, base).ptr == end ? code : 0;
}

/// Zero for a reference that we do not know.
std::uint32_t CodeOfReference(std::string_view name) {
  if (name.starts_with("#x")) return ParseCode(name.substr(2), 16);
  if (name.starts_with('#')) return ParseCode(name.substr(1), 10);
  static constexpr std::array<std::pair<std::string_view, std::uint32_t>, 20> kNamed = {
      {{"amp", '&'},      {"lt", '<'},       {"gt", '>'},       {"quot", '"'},
       {"apos", '\''},    {"nbsp", ' '},     {"times", 0xD7},   {"hellip", 0x2026},
       {"rsquo", 0x2019}, {"lsquo", 0x2018}, {"ldquo", 0x201C}, {"rdquo", 0x201D},
       {"mdash", 0x2014}, {"ndash", 0x2013}, {"larr", 0x2190},  {"uarr", 0x2191},
       {"rarr", 0x2192},  {"darr", 0x2193},  {"eacute", 0xE9},  {"egrave", 0xE8}}};
  for (const auto& named : kNamed) {
    if (named.first == name) return named.second;
  }
  return 0;
}

/// Takes `\xE9`, `\u00E9` or `\u{E9}` from the front of `rest`. Gives zero if none is there.
std::uint32_t TakeCode(std::string_view& rest) {
  constexpr std::size_t kLongestEscape = 12;
  const bool is_braced = rest.starts_with("\\u{");
  const std::size_t end = is_braced                 ? rest.substr(0, kLongestEscape).find('}')
                          : rest.starts_with("\\u") ? 6
                          : rest.starts_with("\\x") ? 4
                                                    : std::string_view::npos;
  if (end > rest.size()) return 0;
  const std::uint32_t code = ParseCode(rest.substr(0, end).substr(is_braced ? 3 : 2), 16);
  if (code != 0) rest.remove_prefix(is_braced ? end + 1 : end);
  return code;
}

/// Takes one escape sequence from the front of `rest`.
void AppendEscaped(std::string& text, std::string_view& rest) {
  if (std::uint32_t code = TakeCode(rest)) {
    std::string_view after_pair = rest;
    if (const std::uint32_t low = TakeCode(after_pair);
        (code & ~0x3FFU) == 0xD800 && (low & ~0x3FFU) == 0xDC00) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
      rest = after_pair;
    }
    AppendUtf8(text, code);
    return;
  }
  // A continued line adds nothing, and no later stage has a use for a NUL.
  for (const std::string_view nothing : {"\\\n", "\\\r\n", "\\u0000", "\\x00", "\\0"}) {
    if (!rest.starts_with(nothing)) continue;
    rest.remove_prefix(nothing.size());
    return;
  }
  const std::string_view escape = rest.substr(0, 2);
  const std::size_t control = std::string_view("bfnrtv").find(escape.back());
  text += control != std::string_view::npos ? "\b\f\n\r\t\v"[control] : escape.back();
  rest.remove_prefix(escape.size());
}

}  // namespace

TreeBuilder::TreeBuilder(Tree& tree, std::string_view source) : tree_(tree), source_(source) {
  constexpr std::size_t kBytesPerNode = 12;
  tree_.nodes.reserve(source.size() / kBytesPerNode + 1);
  Open(Syntax::kProgram, whole());
}

void TreeBuilder::Open(Syntax kind, Span span, std::string_view text) {
  RefuseNestingPast(depth_++);
  tree_.nodes.push_back({kind, 0, current_, 0, span.begin, span.end, text});
  current_ = static_cast<std::uint32_t>(tree_.nodes.size() - 1);
}

void TreeBuilder::Close() {
  current().after = static_cast<std::uint32_t>(tree_.nodes.size());
  current_ = current().parent;
  --depth_;
}

void TreeBuilder::Leaf(Syntax kind, Span span, std::string_view text) {
  Open(kind, span, text);
  Close();
}

void TreeBuilder::Text(Span span) {
  const std::string_view raw = DecodeMarkup(Slice(span));
  std::string words;
  for (std::size_t at = raw.find_first_not_of(kBlanks); at != std::string_view::npos;) {
    const std::size_t stop = raw.find_first_of(kBlanks, at);
    if (!words.empty()) words += ' ';
    words += raw.substr(at, stop - at);
    at = raw.find_first_not_of(kBlanks, stop);
  }
  if (!words.empty()) Leaf(Syntax::kText, span, Keep(std::move(words)));
}

Tree TreeBuilder::Aside(const std::function<void()>& append) {
  Tree aside{.file = tree_.file};
  const std::uint32_t resume = std::exchange(current_, 0);
  tree_.nodes.swap(aside.nodes);
  Open(Syntax::kProgram, whole());
  append();
  Close();
  tree_.nodes.swap(aside.nodes);
  current_ = resume;
  return aside;
}

Span TreeBuilder::SpanOf(std::string_view slice) const {
  const auto begin = static_cast<std::uint32_t>(slice.data() - source_.data());
  return {begin, begin + static_cast<std::uint32_t>(slice.size())};
}

Span TreeBuilder::Trimmed(Span span) const {
  while (span.size() > 0 && kBlanks.find(source_[span.begin]) != std::string_view::npos)
    ++span.begin;
  while (span.size() > 0 && kBlanks.find(source_[span.end - 1]) != std::string_view::npos)
    --span.end;
  return span;
}

std::string_view TreeBuilder::Keep(std::string text) {
  return tree_.decoded.emplace_back(std::move(text));
}

std::string_view TreeBuilder::DecodeMarkup(std::string_view raw) {
  if (raw.find('&') == std::string_view::npos) return raw;
  constexpr std::size_t kLongestReference = 10;
  std::string text;
  for (std::size_t at = 0; at < raw.size(); ++at) {
    const std::size_t length =
        raw[at] == '&' ? raw.substr(at + 1, kLongestReference).find(';') : std::string_view::npos;
    const std::uint32_t code =
        length == std::string_view::npos ? 0 : CodeOfReference(raw.substr(at + 1, length));
    if (code == 0) {
      text += raw[at];
    } else {
      AppendUtf8(text, code);
      at += length + 1;
    }
  }
  return Keep(std::move(text));
}

std::string_view TreeBuilder::DecodeEscapes(std::string_view raw) {
  if (raw.find('\\') == std::string_view::npos) return raw;
  std::string text;
  while (!raw.empty()) {
    const std::size_t plain = std::min(raw.find('\\'), raw.size());
    text += raw.substr(0, plain);
    raw.remove_prefix(plain);
    if (!raw.empty()) AppendEscaped(text, raw);
  }
  return Keep(std::move(text));
}

void TreeBuilder::NoteSyntaxError(std::uint32_t offset) {
  if (!tree_.problem.empty()) return;
  tree_.problem = fmt::format("parsed only in part: syntax not understood at line {}",
                              LineNumberAt(source_, offset));
}

void TreeBuilder::Discard(std::string problem) {
  tree_.nodes.resize(1);
  tree_.problem = std::move(problem);
  current_ = 0;
}

void TreeBuilder::Finish() { Close(); }

void RefuseNestingPast(int depth) {
  if (depth > TreeBuilder::kMaxDepth) {
    throw Unparsable(fmt::format("nested more than {} levels deep", TreeBuilder::kMaxDepth));
  }
}

NestingLevel::NestingLevel(int& depth) : depth_(depth) { RefuseNestingPast(++depth_); }

}  // namespace toolsweep
