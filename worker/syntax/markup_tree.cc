#include "worker/syntax/markup_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <utility>

#include "support/text.h"
#include "worker/syntax/parser.h"

namespace toolsweep {
namespace {

bool IsTagNameByte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '-' || byte == ':' ||
         byte == '.' || byte == '_';
}

/// Where the tag ends whose name ends at `at`; for a script or style, where its content ends.
std::size_t EndOfTag(std::string_view text, std::string_view name, std::size_t at) {
  for (at = text.find_first_of("=>", at); at < text.size() && text[at] == '=';
       at = text.find_first_of("=>", at)) {
    at = text.find_first_not_of(" \t\r\n", at + 1);
    if (at < text.size() && (text[at] == '"' || text[at] == '\'')) at = text.find(text[at], at + 1);
  }
  if (at >= text.size()) return text.size();
  const bool is_raw = (name == "script" || name == "style") && text[at - 1] != '/';
  return is_raw ? text.find(std::string("</").append(name), at) : at + 1;
}

/// Masks the name of the tag at `at` and returns where the tag ends.
std::size_t MaskTag(std::string& text, std::size_t at, TagCase tag_case) {
  const bool is_end_tag = text[at + 1] == '/';
  const std::size_t name = at + (is_end_tag ? 2 : 1);
  std::size_t end = name;
  for (; IsTagNameByte(text[end]); ++end) {
    if (text[end] == '.' || text[end] == '_') text[end] = '-';
  }
  // No tag of HTML ends in a colon.
  if (tag_case == TagCase::kComponents && text[name] <= 'Z' && end > name + 1) text[end - 1] = ':';
  return EndOfTag(text, is_end_tag ? "" : AsciiLower(text.substr(name, end - name)), end);
}

/// Leaves only what the HTML grammar reads as a browser or the template's own compiler does. It
/// rejects a bare `&`, `<` or `>` in text.
void MaskTags(std::string& text, TagCase tag_case) {
  std::replace(text.begin(), text.end(), '&', '_');
  for (auto at = text.find_first_of("<>"); at < text.size(); at = text.find_first_of("<>", at)) {
    const std::string_view rest = std::string_view(text).substr(at);
    const auto initial = static_cast<unsigned char>(text[at + (rest.starts_with("</") ? 2 : 1)]);
    if (rest.starts_with("<!")) {
      const std::string_view closer = rest.starts_with("<!--") ? "-->" : ">";
      at = std::min(text.find(closer, at), text.size()) + closer.size();
    } else if (rest.starts_with('<') && std::isalpha(initial) != 0) {
      at = MaskTag(text, at, tag_case);
    } else {
      text[at] = '_';
    }
  }
}

/// The content of one element, in which islands open and close blocks.
class MarkupContent {
 public:
  void Add(MarkupNode node) {
    (open_.empty() ? done_ : open_.back().children.back().children).push_back(std::move(node));
  }

  void Add(const Island& island, int depth) {
    using enum MarkupNode::Kind;
    const Span span = island.span;
    if (island.role == Island::Role::kOpen) {
      RefuseNestingPast(depth + 2 * static_cast<int>(open_.size()));
      open_.push_back({kBlock, span, span, {}, {{kBranch, span, span}}});
    } else if (island.role == Island::Role::kBranch && !open_.empty()) {
      open_.back().children.back().span.end = span.begin;
      open_.back().children.push_back({kBranch, span, span});
    } else if (island.role == Island::Role::kClose && !open_.empty()) {
      CloseBlock(span);
    } else {
      Add({island.role == Island::Role::kValue ? kValue : kStatement, span, span});
    }
  }

  int open_blocks() const { return static_cast<int>(open_.size()); }

  std::vector<MarkupNode> Finish(std::uint32_t end) {
    while (!open_.empty()) CloseBlock({end, end});
    return std::move(done_);
  }

 private:
  void CloseBlock(Span closer) {
    MarkupNode block = std::move(open_.back());
    open_.pop_back();
    block.children.back().span.end = closer.begin;
    block.span.end = closer.end;
    Add(std::move(block));
  }

  std::vector<MarkupNode> done_;
  std::vector<MarkupNode> open_;
};

/// Takes elements and comments from the grammar. What lies between them is text and islands.
class MarkupReader {
 public:
  MarkupReader(const TreeBuilder& builder, ParsedText& parsed, std::span<const Island> islands,
               Span span, TagCase tag_case)
      : builder_(builder),
        parsed_(parsed),
        islands_(islands),
        at_(span.begin),
        end_(span.end),
        tag_case_(tag_case) {}

  /// Reads the cursor's node, which ends at `end`, into `holder`.
  void Read(MarkupNode& holder, std::uint32_t end, int depth) {
    MarkupContent content;
    ReadParts(holder, content, depth);
    ReadUpTo(end, content, depth);
    holder.children = content.Finish(end);
  }

 private:
  Span SpanOf(TSNode node) const {
    return {parsed_.Begin(node), std::min(parsed_.End(node), end_)};
  }

  bool IsVoid(TSNode element) const {
    static constexpr std::string_view kVoid =
        " area base br col embed hr img input link meta param source track wbr ";
    const std::string_view tag =
        builder_.Slice(SpanOf(ts_node_named_child(ts_node_child(element, 0), 0)));
    return Contains(kVoid, fmt::format(" {} ", tag_case_ == TagCase::kIgnored ? AsciiLower(tag)
                                                                              : std::string(tag)));
  }

  void ReadParts(MarkupNode& holder, MarkupContent& content, int depth) {
    RefuseNestingPast(depth);
    parsed_.ForEachChild([&](TSNode child) {
      const std::string_view type = ts_node_type(child);
      const Span span = SpanOf(child);
      // The grammar gives a void element the text that follows it.
      if (type == "ERROR" || (type == "element" && IsVoid(child)))
        return ReadParts(holder, content, depth + 1);
      if (type == "text" || !ts_node_is_named(child) || span.begin >= end_ || span.begin < at_)
        return;
      ReadUpTo(span.begin, content, depth);
      if (type.ends_with("element")) {
        MarkupNode element{MarkupNode::Kind::kElement, span};
        Read(element, span.end, depth + 1 + 2 * content.open_blocks());
        content.Add(std::move(element));
      } else if (type == "raw_text") {
        content.Add({MarkupNode::Kind::kText, span, span});
      } else if (type == "start_tag" || type == "self_closing_tag") {
        MarkupNode lone{MarkupNode::Kind::kElement, span};
        ReadTag(span.begin == holder.span.begin ? holder : lone);
        if (lone.head.size() > 0) content.Add(std::move(lone));
      }
      SkipTo(span.end);
    });
  }

  void ReadTag(MarkupNode& element) {
    parsed_.ForEachChild([&](TSNode part) {
      const std::string_view type = ts_node_type(part);
      if (type == "tag_name") element.head = SpanOf(part);
      if (type != "attribute") return;
      MarkupAttribute attribute{SpanOf(part), SpanOf(ts_node_named_child(part, 0))};
      if (const TSNode value = ts_node_named_child(part, 1); !ts_node_is_null(value)) {
        const bool is_quoted = std::string_view(ts_node_type(value)).starts_with("quoted");
        const std::uint32_t quote = is_quoted ? 1 : 0;
        const std::uint32_t begin = parsed_.Begin(value) + quote;
        attribute.value = {begin, std::max(begin, parsed_.End(value) - quote)};
      }
      element.attributes.push_back(attribute);
    });
  }

  void ReadUpTo(std::uint32_t end, MarkupContent& content, int depth) {
    for (; !islands_.empty() && islands_.front().span.begin < end; islands_ = islands_.subspan(1)) {
      ReadText(islands_.front().span.begin, content);
      content.Add(islands_.front(), depth);
      at_ = islands_.front().span.end;
    }
    ReadText(end, content);
  }

  void ReadText(std::uint32_t end, MarkupContent& content) {
    if (end <= at_) return;
    const Span text{at_, end};
    if (builder_.Trimmed(text).size() > 0) content.Add({MarkupNode::Kind::kText, text, text});
    at_ = end;
  }

  void SkipTo(std::uint32_t end) {
    while (!islands_.empty() && islands_.front().span.begin < end) islands_ = islands_.subspan(1);
    at_ = std::max(at_, end);
  }

  const TreeBuilder& builder_;
  ParsedText& parsed_;
  std::span<const Island> islands_;  // Those from `at_` on.
  std::uint32_t at_;
  std::uint32_t end_;
  TagCase tag_case_;
};

}  // namespace

std::vector<MarkupNode> ParseMarkup(TreeBuilder& builder, Span span,
                                    std::span<const Island> islands, TagCase tag_case) {
  span.begin += ByteOrderMarkSize(builder.Slice(span));
  islands = IslandsIn(islands, span);
  std::string masked = MaskIslands(builder, span, islands);
  MaskTags(masked, tag_case);
  // The end of an element around everything closes what the text leaves open.
  ParsedText parsed(fmt::format("<r:>{}</r:>", masked), span.begin - 4, Grammar::kHtml);
  if (parsed.HasError()) builder.NoteSyntaxError(parsed.FirstError());
  parsed.Descend();
  MarkupNode document{.span = {span.end, span.end}};
  MarkupReader(builder, parsed, islands, span, tag_case).Read(document, span.end, 0);
  return std::move(document.children);
}

std::string MaskIslands(const TreeBuilder& builder, Span span, std::span<const Island> islands) {
  std::string text(builder.Slice(span));
  for (const Island& island : IslandsIn(islands, span)) {
    text.replace(island.span.begin - span.begin, island.span.size(), island.span.size(),
                 island.role == Island::Role::kValue ? '_' : ' ');
  }
  return text;
}

std::span<const Island> IslandsIn(std::span<const Island> islands, Span span) {
  const auto first =
      std::partition_point(islands.begin(), islands.end(),
                           [&](const Island& island) { return island.span.begin < span.begin; });
  return {first, std::partition_point(first, islands.end(), [&](const Island& island) {
            return island.span.end <= span.end;
          })};
}

}  // namespace toolsweep
