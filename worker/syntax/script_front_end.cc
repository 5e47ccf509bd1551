#include "worker/syntax/script_front_end.h"

#include <fmt/format.h>

#include <cctype>
#include <string_view>
#include <vector>

#include "worker/syntax/script_grammar.h"
#include "worker/syntax/script_head.h"

namespace toolsweep {
namespace {

TSFieldId FieldOf(Grammar grammar, std::string_view field) {
  return ts_language_field_id_for_name(LanguageOf(grammar), field.data(), field.size());
}

/// Walks tree-sitter's tree once. Every method expects the cursor on the node that it is given.
class ScriptConverter {
 public:
  ScriptConverter(TreeBuilder& builder, ParsedText& parsed, Grammar grammar)
      : builder_(builder),
        parsed_(parsed),
        conversions_(ConversionsOf(grammar)),
        name_field_(FieldOf(grammar, "name")),
        type_arguments_field_(FieldOf(grammar, "type_arguments")) {}

  void Convert(TSNode node) {
    const Conversion conversion = ConversionOf(node);
    if (conversion.treatment == Treatment::kToken) return KeepToken(node);
    const NestingLevel level(depth_);
    switch (conversion.treatment) {
      case Treatment::kToken:
      case Treatment::kDrop:
        return;
      case Treatment::kNode:
        Open(conversion.kind, node);
        ConvertChildren();
        return builder_.Close();
      case Treatment::kLeaf:
        return ConvertLeaf(conversion.kind, node, TextOf(node));
      case Treatment::kInline:
        return ConvertChildren();
      case Treatment::kOperand:
        return ConvertOperand();
      case Treatment::kName:
        return ConvertName(node);
      case Treatment::kField:
        return ConvertField(node);
      case Treatment::kDecorator:
        return ConvertDecorator(node);
      case Treatment::kShorthand:
        return ConvertShorthand(node);
      case Treatment::kString:
        return ConvertLeaf(Syntax::kString, node, StringValue(node));
      case Treatment::kTemplate:
        return ConvertTemplate(node);
      case Treatment::kArrow:
        return ConvertArrow(node);
      case Treatment::kArrayPattern:
        return ConvertArrayPattern(node);
      case Treatment::kImport:
      case Treatment::kExport:
        return ConvertModuleStatement(node, conversion.treatment == Treatment::kImport);
      case Treatment::kElement:
        return ConvertElement(node);
      case Treatment::kOpeningTag:
        Open(Syntax::kElement, node);
        ConvertOpeningTag(node);
        return builder_.Close();
      case Treatment::kMarkupText:
        return builder_.Text({parsed_.Begin(node), parsed_.End(node)});
    }
  }

  /// Leaves out the tokens, which need not be in the source.
  void ConvertNamedChildren() {
    parsed_.ForEachChild([this](TSNode child) {
      if (ts_node_is_named(child)) Convert(child);
    });
  }

 private:
  Conversion ConversionOf(TSNode node) const {
    const TSSymbol symbol = ts_node_symbol(node);
    // ERROR's symbol is outside the table. What it holds is still worth having.
    return symbol < conversions_.size() ? conversions_[symbol] : Conversion{Treatment::kNode};
  }

  std::string_view TextOf(TSNode node) const {
    return builder_.Slice({parsed_.Begin(node), parsed_.End(node)});
  }

  void Open(Syntax kind, TSNode node, std::string_view text = {}) {
    builder_.Open(kind, {parsed_.Begin(node), parsed_.End(node)}, text);
  }

  void Leaf(Syntax kind, TSNode node, std::string_view text) {
    builder_.Leaf(kind, {parsed_.Begin(node), parsed_.End(node)}, text);
  }

  void ConvertChildren() {
    parsed_.ForEachChild([this](TSNode child) { Convert(child); });
  }

  std::string_view StringValue(TSNode node) {
    const std::string_view quoted = TextOf(node);
    if (quoted.size() < 2) return {};
    const std::string_view raw = quoted.substr(1, quoted.size() - 2);
    const NodeData& parent = builder_.current();
    const bool in_markup = parent.kind == Syntax::kAttribute && parent.end == parsed_.End(node);
    return in_markup ? builder_.DecodeMarkup(raw) : builder_.DecodeEscapes(raw);
  }

  void KeepToken(TSNode token) {
    NodeData& parent = builder_.current();
    switch (parent.kind) {
      case Syntax::kUnary:
      case Syntax::kBinary:
      case Syntax::kAssign:
      case Syntax::kVariables:
        // The tokens of an inlined child, such as parentheses, come this way too.
        if (const std::string_view text = TextOf(token); parent.text.data() == nullptr &&
                                                         text != "(" && text != ")" &&
                                                         text != "await" && !IsNonNull(text)) {
          parent.text = text;
        }
        break;
      case Syntax::kFunction:
        if (builder_.CurrentIsEmpty() && TextOf(token) == "get") parent.flags |= NodeData::kGetter;
        break;
      default:
        break;
    }
  }

  bool IsNonNull(std::string_view token) const {
    return token == "!" && !builder_.CurrentIsEmpty();
  }

  /// The first leaf of a property, function or enum is its name.
  bool AwaitsName() {
    const NodeData& parent = builder_.current();
    const bool named = parent.kind == Syntax::kProperty || parent.kind == Syntax::kFunction ||
                       parent.kind == Syntax::kEnum;
    return named && parent.text.data() == nullptr && builder_.CurrentIsEmpty();
  }

  void ConvertLeaf(Syntax kind, TSNode node, std::string_view text) {
    if (AwaitsName()) {
      builder_.current().text = text;
    } else {
      Leaf(kind, node, text);
    }
  }

  void ConvertName(TSNode node) {
    if (builder_.current().kind == Syntax::kEnum)
      return Leaf(Syntax::kProperty, node, TextOf(node));
    builder_.current().text = TextOf(node);
  }

  /// A field holds its decorators, which go before it as those of a method do.
  void ConvertField(TSNode node) {
    if (TextOf(node).starts_with('@')) {
      parsed_.ForEachChild([this](TSNode child) {
        if (ConversionOf(child).treatment == Treatment::kDecorator) Convert(child);
      });
    }
    Open(Syntax::kProperty, node);
    ConvertChildren();
    builder_.Close();
  }

  /// Those of a parameter would take the place of its name, and are left out.
  void ConvertDecorator(TSNode node) {
    const Syntax parent = builder_.current().kind;
    if (parent != Syntax::kClass && parent != Syntax::kExport) return;
    Open(Syntax::kUnary, node, "@");
    ConvertChildren();
    builder_.Close();
  }

  void ConvertOperand() {
    bool first = true;
    parsed_.ForEachChild([&](TSNode child) {
      if (first) Convert(child);
      first = false;
    });
  }

  /// `{a}` and `{a = 1}` become `{a: a}` and `{a: a = 1}`.
  void ConvertShorthand(TSNode node) {
    if (builder_.current().kind == Syntax::kDefault) {
      return Leaf(Syntax::kIdentifier, node, TextOf(node));
    }
    if (ts_node_child_count(node) == 0) {
      Open(Syntax::kProperty, node, TextOf(node));
      Leaf(Syntax::kIdentifier, node, TextOf(node));
    } else {
      Open(Syntax::kProperty, node, TextOf(ts_node_child(node, 0)));
      Open(Syntax::kDefault, node);
      ConvertChildren();
      builder_.Close();
    }
    builder_.Close();
  }

  void ConvertTemplate(TSNode node) {
    Open(Syntax::kTemplate, node);
    std::uint32_t from = parsed_.Begin(node) + 1;
    const auto add_text_up_to = [&](std::uint32_t to) {
      if (from >= to) return;
      builder_.Leaf(Syntax::kString, {from, to},
                    builder_.DecodeEscapes(builder_.Slice({from, to})));
    };
    parsed_.ForEachChild([&](TSNode child) {
      if (ConversionOf(child).treatment != Treatment::kInline) return;
      add_text_up_to(parsed_.Begin(child));
      Convert(child);
      from = parsed_.End(child);
    });
    add_text_up_to(parsed_.End(node) - 1);
    builder_.Close();
  }

  void ConvertArrow(TSNode node) {
    Open(Syntax::kFunction, node);
    builder_.current().flags = NodeData::kArrow;
    parsed_.ForEachChild([&](TSNode child) {
      if (!builder_.CurrentIsEmpty() || ConversionOf(child).treatment != Treatment::kLeaf) {
        return Convert(child);
      }
      Open(Syntax::kParameters, child);
      Open(Syntax::kDefault, child);
      Leaf(Syntax::kIdentifier, child, TextOf(child));
      builder_.Close();
      builder_.Close();
    });
    builder_.Close();
  }

  void ConvertArrayPattern(TSNode node) {
    Open(Syntax::kArrayPattern, node);
    bool filled = false;
    parsed_.ForEachChild([&](TSNode child) {
      const Treatment treatment = ConversionOf(child).treatment;
      if (treatment == Treatment::kDrop) return;
      if (treatment != Treatment::kToken) {
        Convert(child);
      } else if (TextOf(child) == "," && !filled) {
        Leaf(Syntax::kHole, child, {});
      }
      filled = treatment != Treatment::kToken;
    });
    builder_.Close();
  }

  void AddSpecifier(TSNode node, std::string_view outside, std::string_view inside) {
    Open(Syntax::kSpecifier, node, outside);
    if (!inside.empty()) Leaf(Syntax::kIdentifier, node, inside);
    builder_.Close();
  }

  /// Everything between `import` or `export` and `from`.
  void ConvertClause(TSNode node, bool is_import) {
    const std::string_view type = ts_node_type(node);
    if (type.ends_with("_specifier")) {
      const std::uint32_t names = ts_node_named_child_count(node);
      if (names == 0) return;
      const std::string_view alias = TextOf(ts_node_named_child(node, names - 1));
      // In `default as A` the first name may be a keyword, which is not a named child.
      const TSNode original = ts_node_child_by_field_id(node, name_field_);
      const std::string_view name = ts_node_is_null(original) ? alias : TextOf(original);
      AddSpecifier(node, is_import ? name : alias, is_import ? alias : name);
    } else if (type.starts_with("namespace_") && ts_node_named_child_count(node) > 0) {
      const std::string_view name = TextOf(ts_node_named_child(node, 0));
      AddSpecifier(node, is_import ? "*" : name, is_import ? name : "*");
    } else if (type == "identifier") {
      AddSpecifier(node, "default", TextOf(node));
    } else if (type == "import_clause" || type == "named_imports" || type == "export_clause") {
      parsed_.ForEachChild([&](TSNode child) {
        if (ConversionOf(child).treatment != Treatment::kToken) ConvertClause(child, is_import);
      });
    } else if (!is_import) {
      Convert(node);
    }
  }

  void ConvertModuleStatement(TSNode node, bool is_import) {
    Open(is_import ? Syntax::kImport : Syntax::kExport, node);
    bool is_default = false;
    parsed_.ForEachChild([&](TSNode child) {
      const Treatment treatment = ConversionOf(child).treatment;
      if (treatment == Treatment::kDrop) return;
      if (treatment == Treatment::kToken) {
        is_default = is_default || TextOf(child) == "default";
        if (TextOf(child) == "*") AddSpecifier(child, "*", {});
      } else if (is_default) {
        Open(Syntax::kSpecifier, child, "default");
        Convert(child);
        builder_.Close();
      } else if (treatment == Treatment::kString) {
        const std::string_view specifier = StringValue(child);
        builder_.current().text = specifier;
      } else {
        ConvertClause(child, is_import);
      }
    });
    builder_.Close();
  }

  void ConvertElement(TSNode node) {
    Open(Syntax::kElement, node);
    // The grammar splits text at line ends and references; the pieces belong together.
    std::uint32_t text_begin = 0;
    parsed_.ForEachChild([&](TSNode child) {
      const Treatment treatment = ConversionOf(child).treatment;
      if (treatment == Treatment::kMarkupText) {
        if (text_begin == 0) text_begin = parsed_.Begin(child);
        return;
      }
      if (text_begin != 0) builder_.Text({text_begin, parsed_.Begin(child)});
      text_begin = 0;
      if (builder_.CurrentIsEmpty() && treatment == Treatment::kOpeningTag) {
        ConvertOpeningTag(child);
      } else {
        Convert(child);
      }
    });
    builder_.Close();
  }

  void ConvertOpeningTag(TSNode tag) {
    const TSNode name = ts_node_child_by_field_id(tag, name_field_);
    if (ts_node_is_null(name)) return Leaf(Syntax::kTag, tag, {});
    const TSNode type_arguments = ts_node_child_by_field_id(tag, type_arguments_field_);
    const std::uint32_t tag_end =
        parsed_.End(ts_node_is_null(type_arguments) ? name : type_arguments);
    const std::string_view text = TextOf(name);
    builder_.current().text = text;
    const bool is_host = !text.empty() && std::islower(static_cast<unsigned char>(text[0])) != 0 &&
                         text.find('.') == std::string_view::npos;
    parsed_.ForEachChild([&](TSNode child) {
      if (child.id != name.id) return Convert(child);
      builder_.Open(Syntax::kTag, {parsed_.Begin(name), tag_end});
      if (!is_host) Convert(child);
      builder_.Close();
    });
  }

  TreeBuilder& builder_;
  ParsedText& parsed_;
  const std::vector<Conversion>& conversions_;
  TSFieldId name_field_;
  TSFieldId type_arguments_field_;
  int depth_ = 0;
};

/// False also for `a) + (b`, which breaks out of the brackets that were put around it.
bool IsWholeWrapper(const ParsedText& parsed, std::string_view type, std::uint32_t end) {
  return !parsed.HasError() && ts_node_type(parsed.node()) == type &&
         parsed.End(parsed.node()) == end;
}

}  // namespace

void AppendScript(TreeBuilder& builder, Span span, Grammar grammar, std::string_view masked) {
  if (masked.empty()) span = AppendHead(builder, span);
  ParsedText parsed(masked.empty() ? builder.Slice(span) : masked, span.begin, grammar);
  ScriptConverter(builder, parsed, grammar).Convert(parsed.node());
  if (parsed.HasError()) builder.NoteSyntaxError(parsed.FirstError());
}

void AppendExpression(TreeBuilder& builder, Span span, std::string_view masked) {
  // The parentheses make `{a: b}` an object. The line end closes a comment.
  ParsedText parsed(fmt::format("({}\n)", masked.empty() ? builder.Slice(span) : masked),
                    span.begin - 1, Grammar::kTypeScript);
  parsed.Descend();
  parsed.Descend();
  if (!IsWholeWrapper(parsed, "parenthesized_expression", span.end + 2)) {
    builder.NoteSyntaxError(span.begin);
    return builder.Leaf(Syntax::kOther, span);
  }
  ScriptConverter(builder, parsed, Grammar::kTypeScript).ConvertNamedChildren();
}

void AppendParameters(TreeBuilder& builder, Span span) {
  ParsedText parsed(fmt::format("({})=>0", builder.Slice(span)), span.begin - 1,
                    Grammar::kTypeScript);
  parsed.Descend();
  parsed.Descend();
  parsed.Descend();
  builder.Open(Syntax::kParameters, span);
  if (IsWholeWrapper(parsed, "formal_parameters", span.end + 1)) {
    ScriptConverter(builder, parsed, Grammar::kTypeScript).ConvertNamedChildren();
  } else {
    builder.NoteSyntaxError(span.begin);
  }
  builder.Close();
}

}  // namespace toolsweep
