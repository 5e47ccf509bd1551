#include "worker/plan/tag_layout.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "shards/edits.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Prettier breaks the tags of other languages by other rules.
bool IsJsxPath(std::string_view path) {
  const std::string_view extension = Extension(path);
  return extension == ".tsx" || extension == ".jsx" || extension == ".js";
}

std::size_t LineLengthAround(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size()) - (text.rfind('\n', offset - 1) + 1);
}

/// `attribute` after `offset`: on a line of its own if what follows is on another line.
std::string InLayoutAt(std::string_view text, std::size_t offset, std::string_view attribute) {
  const std::size_t next = std::min(text.find_first_not_of(" \t\r\n", offset), text.size());
  if (!Contains(text.substr(offset, next - offset), "\n")) return fmt::format(" {}", attribute);
  // After the last attribute, the next line holds only the end of the tag.
  const bool is_last = next < text.size() && (text[next] == '>' || text[next] == '/');
  return fmt::format("{}{}{}", LineEndOf(text), IndentAt(text, is_last ? offset : next), attribute);
}

/// The parts of an element whose opening tag is on one line.
struct TagParts {
  std::string_view before;  ///< On its line.
  std::string_view element;
  std::string_view after;  ///< On its line, if it ends there.
  std::size_t begin = 0;
  std::size_t tag_end = 0;
  /// Where a break goes after each attribute, and last before the `>` or ` />`.
  std::vector<std::size_t> gaps;
  bool self_closing = false;
};

std::optional<TagParts> PartsOfTag(const SourceFile& file, std::size_t name_end) {
  const std::string_view text = file.text();
  Node element;
  for (Node node : file.root().subtree()) {
    if (node.Is(Syntax::kTag) && node.end() == name_end) element = node.parent();
  }
  if (!element) return std::nullopt;
  TagParts parts{.element = element.source(), .begin = element.begin(), .gaps = {name_end}};
  for (Node attribute : element.children()) {
    if (attribute.Is(Syntax::kAttribute)) parts.gaps.push_back(attribute.end());
    if (attribute.Is(Syntax::kSpread))
      parts.gaps.push_back(
          text.find('}', attribute.end() - (attribute.source().ends_with('}') ? 1 : 0)) + 1);
  }
  const std::string_view closing = text.substr(parts.gaps.back());
  parts.self_closing = closing.starts_with(" />");
  parts.tag_end = parts.gaps.back() + (parts.self_closing ? 3 : 1);
  if ((!parts.self_closing && !closing.starts_with('>')) ||
      Contains(text.substr(parts.begin, parts.tag_end - parts.begin), "\n")) {
    return std::nullopt;
  }
  const std::string_view head = text.substr(0, parts.begin);
  const std::string_view tail = text.substr(element.end());
  parts.before = head.substr(head.rfind('\n') + 1);
  parts.after = tail.substr(0, tail.find_first_of("\r\n"));
  return parts;
}

/// The parentheses that an element needs once it leaves a line that it shares. Nothing where the
/// code around it would have to be broken up as well.
std::optional<std::string_view> BracketsAround(const TagParts& tag) {
  static const RE2 own_attribute(R"( *[\w-]+=\{)");
  static const RE2 operand(R"([^<]*(?:\breturn|&&|=>| =) )");
  if (RE2::FullMatch(tag.before, own_attribute) && tag.after == "}") return "";
  if (RE2::FullMatch(tag.before, operand)) return "()";
  return std::nullopt;
}

}  // namespace

std::vector<Insertion> LayOutTag(const SourceFile& file, std::size_t offset,
                                 const std::vector<std::string>& attributes,
                                 std::optional<PrintStyle> style) {
  std::vector<Insertion> layout;
  std::size_t added = 0;
  for (const std::string& attribute : attributes) {
    layout.push_back({file.path(), offset, InLayoutAt(file.text(), offset, attribute)});
    added += 1 + Columns(attribute);
  }
  // Tabs cannot take the place of the spaces that are there.
  const std::optional<TagParts> tag = style && !style->uses_tabs && IsJsxPath(file.path())
                                          ? PartsOfTag(file, offset)
                                          : std::nullopt;
  if (!tag || LineLengthAround(file.text(), offset) > kMaxRecordedLine) return layout;

  const auto new_line = [&](std::size_t spaces) {
    return std::string(LineEndOf(file.text())).append(spaces, ' ');
  };
  const auto insert = [&](std::size_t at, const std::string& text) {
    layout.push_back({file.path(), at, text});
  };
  const auto fits = [&](std::size_t column, std::string_view code, std::string_view rest) {
    return column + added + Columns(code) + Columns(rest) <= style->width;
  };
  const bool on_one_line = !Contains(tag->element, "\n");
  const bool has_inline_content =
      on_one_line && !tag->self_closing &&
      !tag->element.ends_with("></" + std::string(tag->element.substr(1, offset - tag->begin - 1)) +
                              ">");
  // Prettier never leaves content on the line of a tag with two attributes.
  const bool crowded = has_inline_content && tag->gaps.size() - 1 + attributes.size() > 1;
  if (on_one_line && !crowded && fits(Columns(tag->before), tag->element, tag->after))
    return layout;

  std::size_t column = IndentAt(file.text(), tag->begin).size();
  std::string_view after = tag->self_closing ? tag->after : "";
  const std::size_t end = tag->begin + tag->element.size();
  if (column != tag->before.size()) {
    const std::optional<std::string_view> brackets = BracketsAround(*tag);
    if (!brackets || !on_one_line) return layout;
    insert(tag->begin, std::string(brackets->substr(0, 1)) + new_line(column + style->indent));
    insert(end, new_line(column).append(brackets->substr(brackets->size() / 2)));
    column += style->indent;
    after = "";
    if (!crowded && fits(column, tag->element, "")) return layout;
  }
  const std::size_t inner = column + style->indent;
  if (has_inline_content) {
    insert(tag->tag_end, new_line(inner));
    insert(tag->begin + tag->element.rfind("</"), new_line(column));
  }
  if (column == 0 || fits(column, tag->element.substr(0, tag->tag_end - tag->begin), after))
    return layout;

  // The space that is before each attribute already becomes the last one of its indentation.
  const auto break_at = [&](std::size_t gap) {
    if (gap != tag->gaps.back()) return new_line(inner - 1);
    return new_line(tag->self_closing ? column - 1 : column);
  };
  for (std::size_t i = 0; i < attributes.size(); ++i) layout[i].text.insert(0, new_line(inner - 1));
  for (const std::size_t gap : tag->gaps) insert(gap, break_at(gap));
  return layout;
}

}  // namespace toolsweep
