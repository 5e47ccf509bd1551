#include "worker/syntax/script_grammar.h"

#include <string_view>
#include <unordered_map>

namespace toolsweep {
namespace {

/// A named type that is missing here becomes a kOther node with its children.
const std::unordered_map<std::string_view, Conversion>& ConversionsByType() {
  static const std::unordered_map<std::string_view, Conversion> kConversions = {
      {"statement_block", {Treatment::kNode, Syntax::kBlock}},
      {"array", {Treatment::kNode, Syntax::kArray}},
      {"object", {Treatment::kNode, Syntax::kObject}},
      {"pair", {Treatment::kNode, Syntax::kProperty}},
      {"pair_pattern", {Treatment::kNode, Syntax::kProperty}},
      {"public_field_definition", {Treatment::kField}},
      {"enum_assignment", {Treatment::kNode, Syntax::kProperty}},
      {"computed_property_name", {Treatment::kNode, Syntax::kComputedKey}},
      {"spread_element", {Treatment::kNode, Syntax::kSpread}},
      {"rest_pattern", {Treatment::kNode, Syntax::kSpread}},
      {"member_expression", {Treatment::kNode, Syntax::kMember}},
      {"nested_identifier", {Treatment::kNode, Syntax::kMember}},
      {"subscript_expression", {Treatment::kNode, Syntax::kSubscript}},
      {"call_expression", {Treatment::kNode, Syntax::kCall}},
      {"new_expression", {Treatment::kNode, Syntax::kNew}},
      {"unary_expression", {Treatment::kNode, Syntax::kUnary}},
      {"binary_expression", {Treatment::kNode, Syntax::kBinary}},
      {"assignment_expression", {Treatment::kNode, Syntax::kAssign}},
      {"augmented_assignment_expression", {Treatment::kNode, Syntax::kAssign}},
      {"update_expression", {Treatment::kNode, Syntax::kAssign}},
      {"sequence_expression", {Treatment::kNode, Syntax::kSequence}},
      {"if_statement", {Treatment::kNode, Syntax::kConditional}},
      {"ternary_expression", {Treatment::kNode, Syntax::kConditional}},
      {"switch_statement", {Treatment::kNode, Syntax::kSwitch}},
      {"switch_case", {Treatment::kNode, Syntax::kCase}},
      {"switch_default", {Treatment::kNode, Syntax::kDefaultCase}},
      {"for_statement", {Treatment::kNode, Syntax::kLoop}},
      {"while_statement", {Treatment::kNode, Syntax::kLoop}},
      {"do_statement", {Treatment::kNode, Syntax::kLoop}},
      {"for_in_statement", {Treatment::kNode, Syntax::kForEach}},
      {"catch_clause", {Treatment::kNode, Syntax::kCatch}},
      {"return_statement", {Treatment::kNode, Syntax::kReturn}},
      {"throw_statement", {Treatment::kNode, Syntax::kThrow}},
      {"break_statement", {Treatment::kNode, Syntax::kBreak}},
      {"function_declaration", {Treatment::kNode, Syntax::kFunction}},
      {"function_expression", {Treatment::kNode, Syntax::kFunction}},
      {"generator_function", {Treatment::kNode, Syntax::kFunction}},
      {"generator_function_declaration", {Treatment::kNode, Syntax::kFunction}},
      {"method_definition", {Treatment::kNode, Syntax::kFunction}},
      {"formal_parameters", {Treatment::kNode, Syntax::kParameters}},
      {"required_parameter", {Treatment::kNode, Syntax::kDefault}},
      {"optional_parameter", {Treatment::kNode, Syntax::kDefault}},
      {"assignment_pattern", {Treatment::kNode, Syntax::kDefault}},
      {"class_declaration", {Treatment::kNode, Syntax::kClass}},
      {"abstract_class_declaration", {Treatment::kNode, Syntax::kClass}},
      {"extends_clause", {Treatment::kNode, Syntax::kHeritage}},
      {"enum_declaration", {Treatment::kNode, Syntax::kEnum}},
      {"lexical_declaration", {Treatment::kNode, Syntax::kVariables}},
      {"variable_declaration", {Treatment::kNode, Syntax::kVariables}},
      {"variable_declarator", {Treatment::kNode, Syntax::kVariable}},
      {"object_pattern", {Treatment::kNode, Syntax::kObjectPattern}},
      {"jsx_attribute", {Treatment::kNode, Syntax::kAttribute}},
      {"class", {Treatment::kNode, Syntax::kClass}},
      {"identifier", {Treatment::kLeaf, Syntax::kIdentifier}},
      {"this", {Treatment::kLeaf, Syntax::kThis}},
      {"super", {Treatment::kLeaf, Syntax::kSuper}},
      {"number", {Treatment::kLeaf, Syntax::kNumber}},
      {"true", {Treatment::kLeaf, Syntax::kBoolean}},
      {"false", {Treatment::kLeaf, Syntax::kBoolean}},
      {"null", {Treatment::kLeaf, Syntax::kNull}},
      {"undefined", {Treatment::kLeaf, Syntax::kNull}},
      {"regex", {Treatment::kLeaf, Syntax::kRegex}},
      {"import", {Treatment::kLeaf, Syntax::kIdentifier}},
      {"program", {Treatment::kInline}},
      {"expression_statement", {Treatment::kInline}},
      {"parenthesized_expression", {Treatment::kInline}},
      {"await_expression", {Treatment::kInline}},
      {"non_null_expression", {Treatment::kInline}},
      {"type_assertion", {Treatment::kInline}},
      {"arguments", {Treatment::kInline}},
      {"else_clause", {Treatment::kInline}},
      {"switch_body", {Treatment::kInline}},
      {"class_body", {Treatment::kInline}},
      {"class_heritage", {Treatment::kInline}},
      {"enum_body", {Treatment::kInline}},
      {"jsx_expression", {Treatment::kInline}},
      {"template_substitution", {Treatment::kInline}},
      {"as_expression", {Treatment::kOperand}},
      {"satisfies_expression", {Treatment::kOperand}},
      {"instantiation_expression", {Treatment::kOperand}},
      {"property_identifier", {Treatment::kName}},
      {"private_property_identifier", {Treatment::kName}},
      {"type_identifier", {Treatment::kName}},
      {"jsx_namespace_name", {Treatment::kName}},
      {"shorthand_property_identifier", {Treatment::kShorthand}},
      {"shorthand_property_identifier_pattern", {Treatment::kShorthand}},
      {"object_assignment_pattern", {Treatment::kShorthand}},
      {"string", {Treatment::kString}},
      {"template_string", {Treatment::kTemplate}},
      {"arrow_function", {Treatment::kArrow}},
      {"array_pattern", {Treatment::kArrayPattern}},
      {"import_statement", {Treatment::kImport}},
      {"export_statement", {Treatment::kExport}},
      {"jsx_element", {Treatment::kElement}},
      {"jsx_self_closing_element", {Treatment::kOpeningTag}},
      {"jsx_opening_element", {Treatment::kOpeningTag}},
      {"jsx_text", {Treatment::kMarkupText}},
      {"html_character_reference", {Treatment::kMarkupText}},
      {"comment", {Treatment::kDrop}},
      {"html_comment", {Treatment::kDrop}},
      {"hash_bang_line", {Treatment::kDrop}},
      {"decorator", {Treatment::kDecorator}},
      {"optional_chain", {Treatment::kDrop}},
      {"accessibility_modifier", {Treatment::kDrop}},
      {"override_modifier", {Treatment::kDrop}},
      {"type_arguments", {Treatment::kDrop}},
      {"type_parameters", {Treatment::kDrop}},
      {"type_annotation", {Treatment::kDrop}},
      {"type_predicate_annotation", {Treatment::kDrop}},
      {"asserts_annotation", {Treatment::kDrop}},
      {"type_alias_declaration", {Treatment::kDrop}},
      {"interface_declaration", {Treatment::kDrop}},
      {"ambient_declaration", {Treatment::kDrop}},
      {"implements_clause", {Treatment::kDrop}},
      {"function_signature", {Treatment::kDrop}},
      {"method_signature", {Treatment::kDrop}},
      {"abstract_method_signature", {Treatment::kDrop}},
      {"index_signature", {Treatment::kDrop}},
      {"jsx_closing_element", {Treatment::kDrop}},
      {"statement_identifier", {Treatment::kDrop}},
  };
  return kConversions;
}

std::vector<Conversion> IndexBySymbol(Grammar grammar) {
  const TSLanguage* language = LanguageOf(grammar);
  std::vector<Conversion> conversions(ts_language_symbol_count(language));
  for (std::size_t index = 0; index < conversions.size(); ++index) {
    const auto symbol = static_cast<TSSymbol>(index);
    if (ts_language_symbol_type(language, symbol) != TSSymbolTypeRegular) continue;
    const auto known = ConversionsByType().find(ts_language_symbol_name(language, symbol));
    conversions[index] =
        known != ConversionsByType().end() ? known->second : Conversion{Treatment::kNode};
  }
  return conversions;
}

}  // namespace

const std::vector<Conversion>& ConversionsOf(Grammar grammar) {
  static const std::vector<Conversion> kTypeScript = IndexBySymbol(Grammar::kTypeScript);
  static const std::vector<Conversion> kTsx = IndexBySymbol(Grammar::kTsx);
  return grammar == Grammar::kTsx ? kTsx : kTypeScript;
}

}  // namespace toolsweep
