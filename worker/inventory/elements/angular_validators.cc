#include "worker/inventory/elements/angular_validators.h"

#include <re2/re2.h>

#include "support/text.h"

namespace toolsweep {
namespace {

/// The call of Angular's forms that made a group or a control, or null.
const Value* AngularControlIn(const Value& value) {
  const Value* made = nullptr;
  ForEachOption(value, [&](const Value& option) {
    if (made == nullptr && option.package == "@angular/forms" && option.is_call &&
        !option.operands.empty()) {
      made = &option;
    }
  });
  return made;
}

/// The first value and the validators, of `["", rules]` or of `new FormControl("", rules)`.
Operands DefinitionOfControl(Evaluator& evaluator, const Value& start, std::string_view path) {
  const Value* control = &start;
  for (const std::string_view name : Split(path, '.')) {
    const Value* group = AngularControlIn(*control);
    if (group == nullptr) return {};
    control = &evaluator.Get(evaluator.At(group->operands, 0), name);
  }
  const Value* made = AngularControlIn(*control);
  if (made == nullptr) made = OptionOf(*control, Value::Kind::kArray);
  return made != nullptr ? made->operands : Operands();
}

void ApplyAngularRule(Evaluator& evaluator, const Value& rule, Field& field) {
  const Evaluator::Question question(evaluator);
  if (question.exhausted()) return;
  if (rule.Is(Value::Kind::kObject))
    return ApplyAngularRule(evaluator, evaluator.Get(rule, "validators"), field);
  if (rule.Is(Value::Kind::kArray) || rule.path == "Validators.compose()") {
    for (const Operand& part : rule.operands)
      ApplyAngularRule(evaluator, evaluator.Evaluate(part), field);
  }
  if (!rule.path.starts_with("Validators.")) return;
  const std::string_view name = rule.text;
  const Value& argument = evaluator.At(rule.operands, 0);
  const bool is_number = field.type == Field::Type::kNumber;
  // A checkbox that is not ticked has a value too.
  if (name == (field.type == Field::Type::kBoolean ? "requiredTrue" : "required"))
    field.is_required = true;
  if (name == "email") field.format = "email";
  if (name == (is_number ? "min" : "minLength")) field.minimum = ParseNumber(argument.text);
  if (name == (is_number ? "max" : "maxLength")) field.maximum = ParseNumber(argument.text);
  if (name == "pattern" && field.type == Field::Type::kString) {
    field.pattern = argument.string().empty() ? PatternOf(argument)
                                              : "^(?:" + std::string(argument.text) + ")$";
  }
}

}  // namespace

void ApplyAngularValidators(Context& context, Field& field) {
  Evaluator& evaluator = context.evaluator();
  const Node bound = BoundValueOf(field.input.element);
  if (!ChainRoot(bound).Is(Syntax::kThis)) return;
  const Value& model = evaluator.Evaluate(bound, field.input.frame);
  const Value* own = AngularControlIn(model);
  const bool is_control = own != nullptr && Contains(AsciiLower(own->text), "control");
  static const RE2 kKindOfMember("(.)(?:FormControl|Control|Ctrl|Field)$");
  if (is_control) RE2::Replace(&field.param, kKindOfMember, "\\1");
  const Operands definition = DefinitionOfControl(evaluator, model, is_control ? "" : field.name);
  if (definition.empty()) return;
  ApplyAngularRule(evaluator, evaluator.At(definition, 1), field);
  const Value& first = evaluator.At(definition, 0);
  const Value& initial = first.Is(Value::Kind::kObject) ? evaluator.Get(first, "value") : first;
  field.is_prefilled = field.is_prefilled || StartsFilled(initial);
}

}  // namespace toolsweep
