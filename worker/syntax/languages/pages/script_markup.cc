#include "worker/syntax/languages/pages/script_markup.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {
namespace {

constexpr std::string_view kComputed = "__";
constexpr int kMaxNestedTemplates = 4;

bool HoldsTag(std::string_view text) {
  static const RE2 kTag(R"(<[a-z][a-z0-9]*[\s>])", RE2::Latin1);
  return RE2::PartialMatch(text, kTag);
}

/// Writes parts of a source into blank text of the same shape.
class MarkupSheet {
 public:
  explicit MarkupSheet(std::string_view source) : source_(source), sheet_(source) {
    Fill(0, source.size(), ' ');
  }

  /// Copies markup, without the tags of Handlebars, Mustache and Underscore.
  void Copy(std::size_t begin, std::size_t end) {
    std::ranges::replace_copy(source_.substr(begin, end - begin),
                              sheet_.begin() + static_cast<std::ptrdiff_t>(begin), '\\', ' ');
    static const RE2 kTag(R"((\{\{([#/^]|else)?[^{}]*\}\}\}?|<%(=)?[^%]*%>))", RE2::Latin1);
    re2::StringPiece rest(source_.substr(begin, end - begin));
    re2::StringPiece tag;
    re2::StringPiece section;
    for (re2::StringPiece shows; RE2::FindAndConsume(&rest, kTag, &tag, &section, &shows);) {
      const auto at = static_cast<std::size_t>(tag.data() - source_.data());
      Fill(at, at + tag.size(), section.empty() && (tag[0] == '{' || !shows.empty()) ? '_' : ' ');
    }
  }

  void CopyStrings(std::size_t at, std::size_t end, int depth) {
    std::size_t last_end = 0;  // Of the last string that was markup.
    while (at < end) {
      const std::size_t next = SkipLiteral(at, end);
      if (next >= at + 2 && source_[at] != '/' &&
          (Continues(last_end, at) || HoldsTag(source_.substr(at, next - at)))) {
        Copy(at + 1, next - 1);
        if (source_[at] == '`') MaskSubstitutions(at, next, depth);
        last_end = next;
      }
      at = std::max(next, at + 1);
    }
  }

  /// Browsers overlook a quote too many at the end of a tag, and the grammar does not.
  std::string Take() {
    static const RE2 kStrayQuote(R"re(([^=]")">)re", RE2::Latin1);
    RE2::GlobalReplace(&sheet_, kStrayQuote, "\\1 >");
    return std::move(sheet_);
  }

 private:
  void Fill(std::size_t begin, std::size_t end, char filler) {
    for (std::size_t at = begin; at < end; ++at) {
      if (source_[at] != '\n') sheet_[at] = filler;
    }
  }

  /// The offset after a comment, string or regular expression at `at`; else `at`.
  std::size_t SkipLiteral(std::size_t at, std::size_t end) const {
    static const RE2 kRegex(
        R"([=(,:] ?/(?:\\.|\[[^\]\n]*\]|[^/*\n\\\[])(?:\\.|\[[^\]\n]*\]|[^/\n\\\[])*/)",
        RE2::Latin1);
    constexpr std::size_t kMaxRegexBytes = 200;
    if (!MayOpenCommentOrString(source_[at])) return at;
    const std::size_t from =
        at - std::min<std::size_t>(at, at > 0 && source_[at - 1] == ' ' ? 2 : 1);
    re2::StringPiece rest(source_.substr(from, std::min(end - from, kMaxRegexBytes)));
    if (source_[at] == '/' && RE2::Consume(&rest, kRegex))
      return static_cast<std::size_t>(rest.data() - source_.data());
    return SkipCommentOrString(source_.substr(0, end), at);
  }

  /// `"<li id='" + id + "'>"` is one piece of markup.
  bool Continues(std::size_t last_end, std::size_t at) {
    constexpr std::size_t kMaxGapBytes = 200;
    if (last_end == 0 || at - last_end > kMaxGapBytes) return false;
    const std::string_view gap = Trim(source_.substr(last_end, at - last_end));
    if (!gap.starts_with('+') || !gap.ends_with('+') || Contains(gap, ";")) return false;
    if (gap.size() > 1) Fill(last_end - 1, at + 1, '_');
    return true;
  }

  void MaskSubstitutions(std::size_t at, std::size_t end, int depth) {
    const std::string_view text = source_.substr(0, end);
    while ((at = text.find("${", at)) != std::string_view::npos) {
      const std::size_t close = std::min(end, at + 3 + BracketedText(text, at + 1).size());
      const bool holds_markup = HoldsTag(text.substr(at, close - at));
      Fill(at, close, holds_markup ? ' ' : '_');
      if (holds_markup && depth < kMaxNestedTemplates) CopyStrings(at, close, depth + 1);
      at = close;
    }
  }

  std::string_view source_;
  std::string sheet_;
};

void ForgetComputed(Datum& value) {
  const std::size_t at = value.text.find(kComputed);
  if (at == std::string::npos) return;
  const std::size_t end = std::min(value.text.find_first_not_of('_', at), value.text.size());
  const bool is_whole = Trim(value.text).size() == end - at;
  // A class such as "row__title" is constant.
  if (!is_whole && end - at == kComputed.size()) return;
  value =
      is_whole ? Datum() : Datum{Datum::Kind::kPattern, value.text.replace(at, end - at, ":value")};
}

bool IsRowOfList(const Piece& element) {
  const auto holds_key = [](const PieceAttribute& attribute) {
    return (attribute.name.ends_with("id") || attribute.name.ends_with("index")) &&
           !attribute.value.Is(Datum::Kind::kText);
  };
  return element.IsTag("li") || element.IsTag("tr") || element.IsTag("article") ||
         std::ranges::any_of(element.attributes, holds_key);
}

void PutRowsIntoLoops(Piece& piece) {
  if (!IsRowOfList(piece)) {
    for (Piece& child : piece.children) PutRowsIntoLoops(child);
    return;
  }
  Piece loop{Piece::Kind::kLoop, piece.use, piece.span, "item"};
  loop.children.push_back(std::move(piece));
  piece = std::move(loop);
}

}  // namespace

std::string MarkupInScript(std::string_view script) {
  MarkupSheet sheet(script);
  sheet.CopyStrings(0, script.size(), 0);
  return sheet.Take();
}

std::string MarkupInScriptTags(std::string_view page) {
  static const RE2 kScript(R"((?is)<script\b([^>]*)>(.*?)</script)", RE2::Latin1);
  static const RE2 kTemplateType(R"((?i)type=["']?text/(?:x-|html|template))", RE2::Latin1);
  MarkupSheet sheet(page);
  re2::StringPiece rest(page);
  re2::StringPiece attributes;
  for (re2::StringPiece content; RE2::FindAndConsume(&rest, kScript, &attributes, &content);) {
    const auto begin = static_cast<std::size_t>(content.data() - page.data());
    RE2::PartialMatch(attributes, kTemplateType)
        ? sheet.Copy(begin, begin + content.size())
        : sheet.CopyStrings(begin, begin + content.size(), 0);
  }
  return sheet.Take();
}

Pieces ElementsOfScriptMarkup(const TemplateUse& use) {
  PageRenderer renderer(nullptr, *use.source);
  Piece markup = renderer.Render();
  ForEachPiece(markup, [&](Piece& piece) {
    piece.use = &use;
    piece.places.clear();
    ForgetComputed(piece.value);
    for (PieceAttribute& attribute : piece.attributes) {
      ForgetComputed(attribute.value);
      attribute.value.use = nullptr;
    }
  });
  std::erase_if(markup.children,
                [](const Piece& piece) { return piece.kind != Piece::Kind::kElement; });
  PutRowsIntoLoops(markup);
  return std::move(markup.children);
}

Pieces ElementsCreatedIn(std::string_view script, const TemplateUse& use) {
  static const RE2 kCreated(
      R"re((createElement\(["'](input|textarea|select|button|a)["']\));?\s+)re"
      R"re([\w$]+\.(?:className\s*=\s*|classList\.add\()["']([\w -]+)["'])re",
      RE2::Latin1);
  Pieces elements;
  re2::StringPiece rest(script);
  re2::StringPiece call;
  std::string tag;
  for (std::string classes; RE2::FindAndConsume(&rest, kCreated, &call, &tag, &classes);) {
    const auto at = static_cast<std::uint32_t>(call.data() - script.data());
    elements.push_back({.use = &use, .span = {at, at}, .name = tag});
    elements.back().Set("class", classes);
  }
  return elements;
}

std::string SelectorOfMadeElement(const Piece& element) {
  static const RE2 kPlain(R"([A-Za-z][\w-]*)");
  const auto is_plain = [](std::string_view name) { return RE2::FullMatch(name, kPlain); };
  if (is_plain(element.Text("id"))) return "#" + std::string(element.Text("id"));
  std::string selector;
  for (const std::string_view name : Split(element.Text("class"), ' ')) {
    if (is_plain(name)) selector.append(".").append(name);
  }
  for (const PieceAttribute& attribute : element.attributes) {
    if (!attribute.name.starts_with("data-") && attribute.name != "name" &&
        attribute.name != "type")
      continue;
    if (!is_plain(attribute.name)) continue;
    const bool is_constant =
        attribute.value.Is(Datum::Kind::kText) && is_plain(attribute.value.text);
    selector += "[" + attribute.name + (is_constant ? "=\"" + attribute.value.text + "\"]" : "]");
  }
  return is_plain(element.name) && (!selector.empty() || element.IsTag("label"))
             ? element.name + selector
             : "";
}

}  // namespace toolsweep
