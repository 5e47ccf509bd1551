// Plain pages. The statements of an inline script become the content of its element, and an `on*`
// attribute's value becomes a function.
#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "support/text.h"
#include "worker/syntax/language.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

class HtmlConverter {
 public:
  HtmlConverter(TreeBuilder& builder, ParsedText& parsed) : builder_(builder), parsed_(parsed) {}

  /// Converts the children of the cursor's node.
  void ConvertContent() {
    const NestingLevel level(depth_);
    std::uint32_t text_begin = 0;
    std::uint32_t text_end = 0;
    const auto flush_text = [&] {
      builder_.Text({text_begin, text_end});
      text_begin = text_end = 0;
    };
    parsed_.ForEachChild([&](TSNode child) {
      const TSSymbol symbol = ts_node_symbol(child);
      if (symbol == text_ || symbol == entity_) {
        if (text_end == 0) text_begin = parsed_.Begin(child);
        text_end = parsed_.End(child);
        return;
      }
      flush_text();
      ConvertPart(child, symbol);
    });
    flush_text();
  }

 private:
  static TSSymbol Symbol(std::string_view type) {
    return ts_language_symbol_for_name(LanguageOf(Grammar::kHtml), type.data(),
                                       static_cast<std::uint32_t>(type.size()), true);
  }

  void ConvertPart(TSNode node, TSSymbol symbol) {
    if (symbol == element_ || symbol == script_) {
      builder_.Open(Syntax::kElement, {parsed_.Begin(node), parsed_.End(node)});
      holds_code_ = symbol == script_;
      ConvertContent();
      builder_.Close();
    } else if (symbol == tag_name_ && builder_.current().kind == Syntax::kElement &&
               builder_.CurrentIsEmpty()) {
      const std::string_view name = LowerCaseName(node);
      builder_.current().text = name;
      builder_.Leaf(Syntax::kTag, {parsed_.Begin(node), parsed_.End(node)});
    } else if (symbol == attribute_) {
      ConvertAttribute(node);
    } else if (symbol == raw_text_ && holds_code_) {
      AppendScript(builder_, {parsed_.Begin(node), parsed_.End(node)}, Grammar::kTsx);
    } else if (symbol != style_) {
      ConvertContent();
    }
  }

  std::string_view LowerCaseName(TSNode node) {
    const std::string_view name = builder_.Slice({parsed_.Begin(node), parsed_.End(node)});
    std::string lower = AsciiLower(name);
    return lower == name ? name : builder_.Keep(std::move(lower));
  }

  void ConvertAttribute(TSNode node) {
    const std::string_view name = LowerCaseName(ts_node_named_child(node, 0));
    builder_.Open(Syntax::kAttribute, {parsed_.Begin(node), parsed_.End(node)}, name);
    if (const TSNode value = ts_node_named_child(node, 1); !ts_node_is_null(value)) {
      const std::uint32_t quote = ts_node_symbol(value) == quoted_ ? 1 : 0;
      const std::uint32_t begin = parsed_.Begin(value) + quote;
      ConvertValue(name, begin, std::max(begin, parsed_.End(value) - quote));
    }
    builder_.Close();
  }

  void ConvertValue(std::string_view name, std::uint32_t begin, std::uint32_t end) {
    const std::string_view scheme = "javascript:";
    const bool is_code_address = name == "href" && builder_.Slice({begin, end}).starts_with(scheme);
    if (is_code_address) begin += static_cast<std::uint32_t>(scheme.size());
    if (name.starts_with("on") || is_code_address) {
      builder_.Open(Syntax::kFunction, {begin, end});
      builder_.Leaf(Syntax::kParameters, {begin, begin});
      builder_.Open(Syntax::kBlock, {begin, end});
      AppendScript(builder_, {begin, end}, Grammar::kTsx);
      builder_.Close();
      builder_.Close();
      return;
    }
    std::string_view value = builder_.DecodeMarkup(builder_.Slice({begin, end}));
    // The browser ignores the case of these.
    if (name == "type" || name == "autocomplete") value = builder_.Keep(AsciiLower(value));
    builder_.Leaf(Syntax::kString, {begin, end}, value);
    // Data blocks, import maps and templates also live in <script>.
    if (name == "type" && !value.empty() && value != "module" && !value.ends_with("script")) {
      holds_code_ = false;
    }
  }

  TreeBuilder& builder_;
  ParsedText& parsed_;
  const TSSymbol element_ = Symbol("element");
  const TSSymbol script_ = Symbol("script_element");
  const TSSymbol style_ = Symbol("style_element");
  const TSSymbol tag_name_ = Symbol("tag_name");
  const TSSymbol attribute_ = Symbol("attribute");
  const TSSymbol quoted_ = Symbol("quoted_attribute_value");
  const TSSymbol raw_text_ = Symbol("raw_text");
  const TSSymbol text_ = Symbol("text");
  const TSSymbol entity_ = Symbol("entity");
  bool holds_code_ = false;
  int depth_ = 0;
};

void AppendHtml(TreeBuilder& builder, const SourceText& source) {
  ParsedText parsed(source.text, 0, Grammar::kHtml);
  HtmlConverter(builder, parsed).ConvertContent();
  if (parsed.HasError()) builder.NoteSyntaxError(parsed.FirstError());
}

bool PageMayBindAction(const SourceText& source) {
  static const RE2 kSigns(R"((?i)<(?:form|button|input|select|script)\b|\son[a-z]+\s*=)",
                          RE2::Latin1);
  return RE2::PartialMatch(source.text, kSigns);
}

}  // namespace

const Language& HtmlLanguage() {
  static const Language kHtml{.suffixes = {".html", ".htm"},
                              .holds = Language::Holds::kPage,
                              .append = AppendHtml,
                              .may_bind_action = PageMayBindAction};
  return kHtml;
}

}  // namespace toolsweep
