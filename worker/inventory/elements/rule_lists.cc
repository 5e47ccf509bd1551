#include "worker/inventory/elements/rule_lists.h"

#include <re2/re2.h>

#include "support/text.h"

namespace toolsweep {
namespace {

void ApplyNamedRule(std::string_view name, std::string_view argument, Field& field) {
  if (name == "required") field.is_required = field.is_required || argument != "false";
  if (name == "email" || (name == "type" && argument == "email")) field.format = "email";
  if (name == "url" || (name == "type" && argument == "url")) field.format = "uri";
  const std::optional<double> number = ParseNumber(argument);
  if (number && (name == "min" || name == "min_value")) field.minimum = number;
  if (number && (name == "max" || name == "max_value")) field.maximum = number;
}

/// {required: true, max: 40}, or a function such as `(text) => !!text || "Required"`.
void ApplyListedRule(Evaluator& evaluator, const Operand& item, Field& field) {
  static const RE2 kDemandsValue(R"(=>\s*\(?!!\w+\s*\)?\s*\|\||(?i:required)$)", RE2::Latin1);
  const Value& rule = evaluator.Evaluate(item);
  if (!rule.Is(Value::Kind::kObject)) {
    const Node code = rule.Is(Value::Kind::kFunction) ? rule.node : Node();
    field.is_required = field.is_required || RE2::PartialMatch(item.node.source(), kDemandsValue) ||
                        RE2::PartialMatch(code.source(), kDemandsValue);
    return;
  }
  // The literal is what counts: rules that lie in reactive state are not changed.
  for (Node entry : rule.node.children()) {
    const Value& argument = evaluator.Evaluate(entry.last(), rule.frame);
    if (argument.IsConstant()) ApplyNamedRule(entry.text(), argument.text, field);
    if (entry.text() == "pattern") field.pattern = PatternOf(argument);
  }
}

}  // namespace

void ApplyRuleList(Evaluator& evaluator, const Value& rules, Field& field) {
  for (const std::string_view rule : Split(rules.string(), '|')) {
    const std::size_t colon = rule.find(':');
    ApplyNamedRule(rule.substr(0, colon),
                   colon == std::string_view::npos ? "" : rule.substr(colon + 1), field);
  }
  const Value* list = OptionOf(rules, Value::Kind::kArray);
  for (const Operand& item : list != nullptr ? list->operands : Operands())
    ApplyListedRule(evaluator, item, field);
}

}  // namespace toolsweep
