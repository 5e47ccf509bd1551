#include "worker/inventory/elements/schema_rules.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "support/text.h"

namespace toolsweep {
namespace {

using SchemaShape = std::vector<std::pair<std::string_view, const Value*>>;
using SchemaSteps = std::vector<const Value*>;

constexpr int kMaxAdapters = 3;

bool IsOfValidator(const Value& value) {
  static const NameSet kPackages = "zod zod/* yup valibot @valibot/valibot joi astro:schema";
  return kPackages.Has(value.package) || value.path.starts_with("z.");
}

/// `z.optional(inner)` as opposed to `inner.optional()`.
bool StartsChain(const Value& step) {
  return step.path.find("()") == step.path.size() - std::string_view("()").size();
}

const Value* RuleOfKey(const SchemaShape& shape, std::string_view key) {
  const auto entry = std::find_if(shape.rbegin(), shape.rend(),
                                  [&](const auto& other) { return other.first == key; });
  return entry == shape.rend() ? nullptr : entry->second;
}

/// The items of an array or the values of an object; else the value itself.
std::vector<const Value*> PartsOf(Evaluator& evaluator, const Value& value) {
  std::vector<const Value*> parts;
  for (const std::string_view key : evaluator.Keys(value))
    parts.push_back(&evaluator.Get(value, key));
  for (const Operand& item : value.Is(Value::Kind::kArray) ? value.operands : Operands())
    parts.push_back(&evaluator.Evaluate(item));
  return parts.empty() ? std::vector{&value} : parts;
}

SchemaShape ShapeOfSchema(Evaluator& evaluator, const Value& schema);

/// The rules that a step is given to wrap or to run in turn, as in `pipe(string(), email())`.
std::vector<const Value*> RulesInside(Evaluator& evaluator, const Value& step) {
  static const NameSet kWrapping =
      "pipe pipeAsync check preprocess optional nullable nullish exactOptional fallback partial "
      "required pick omit merge and concat intersection intersect string number";
  std::vector<const Value*> rules;
  for (const Operand& operand : kWrapping.Has(step.text) ? step.operands : Operands()) {
    const Value& given = evaluator.Evaluate(operand);
    if (given.Is(Value::Kind::kObject)) continue;
    for (const Value* part : PartsOf(evaluator, given)) rules.push_back(part);
  }
  // Of `union([text, literal("")])` the text counts.
  if (step.text == "union") rules = {PartsOf(evaluator, evaluator.At(step.operands, 0)).front()};
  return rules;
}

/// The calls that make up a rule, in the order in which they apply.
SchemaSteps StepsOfSchema(Evaluator& evaluator, const Value& schema) {
  const Evaluator::Question question(evaluator);
  const Value* link = OptionOf(schema, Value::Kind::kExternal);
  if (link == nullptr || link->base == nullptr || question.exhausted()) return {};
  const Value& base = *link->base;
  // UserSchema.shape.name goes on with that key's own rule.
  static const NameSet kKeyTables = "shape entries fields";
  if (!link->is_call && !base.is_call && base.base != nullptr && kKeyTables.Has(base.text)) {
    const Value* borrowed = RuleOfKey(ShapeOfSchema(evaluator, *base.base), link->text);
    return borrowed != nullptr ? StepsOfSchema(evaluator, *borrowed) : SchemaSteps();
  }
  SchemaSteps steps = StepsOfSchema(evaluator, base);
  if (!link->is_call) return steps;
  for (const Value* inner : RulesInside(evaluator, *link)) {
    for (const Value* step : StepsOfSchema(evaluator, *inner)) steps.push_back(step);
  }
  steps.push_back(link);
  return steps;
}

/// `pick({name: true})`, `pick(["name"])` or `pick(schema, ["name"])`.
void NarrowShape(Evaluator& evaluator, const Value& step, SchemaShape& shape) {
  const Value& given = evaluator.At(step.operands, StartsChain(step) ? 1 : 0);
  std::vector<std::string_view> keys = evaluator.Keys(given);
  for (const Value* item : PartsOf(evaluator, given)) keys.push_back(item->string());
  std::erase_if(shape, [&](const auto& entry) {
    return (std::find(keys.begin(), keys.end(), entry.first) != keys.end()) ==
           (step.text == "omit");
  });
}

SchemaShape ShapeOfSchema(Evaluator& evaluator, const Value& schema) {
  static const NameSet kTakesKeys =
      "object objectAsync strictObject looseObject shape extend safeExtend keys";
  const Evaluator::Question question(evaluator);
  SchemaShape shape;
  for (const Value* step : StepsOfSchema(evaluator, schema)) {
    if (kTakesKeys.Has(step->text)) {
      const Value& keys = evaluator.At(step->operands, 0);
      for (const std::string_view key : evaluator.Keys(keys))
        shape.emplace_back(key, &evaluator.Get(keys, key));
    } else if (step->text == "pick" || step->text == "omit") {
      NarrowShape(evaluator, *step, shape);
    } else if (step->text == "partial") {
      for (auto& entry : shape)
        entry.second = &evaluator.Call(evaluator.Get(*entry.second, "optional"), {});
    }
  }
  return shape;
}

/// An enum's values, or those of a union of literals.
void ReadChoices(Evaluator& evaluator, const Value& step, Field& field) {
  std::vector<std::string> choices;
  for (const Value* part : PartsOf(evaluator, evaluator.At(step.operands, 0))) {
    const Value& choice = part->text == "literal" ? evaluator.At(part->operands, 0) : *part;
    const bool allows_none = choice.Is(Value::Kind::kString) && choice.text.empty();
    if (allows_none || part->text == "undefined") field.is_required = false;
    if (!allows_none) choices.emplace_back(choice.string());
  }
  const bool is_known = !choices.empty() && std::ranges::none_of(choices, &std::string::empty);
  // What the markup offers is the narrower truth.
  if (!is_known || !field.options.empty() || field.is_chosen_by_text) return;
  field.options = std::move(choices);
  field.has_live_options = false;
}

void ApplyTypeStep(std::string_view name, Field& field) {
  const bool is_chosen = !field.options.empty() || field.has_live_options;
  const bool is_whole = name == "int" || name == "integer";
  if ((is_whole || name == "number") && !is_chosen && field.type != Field::Type::kInteger)
    field.type = is_whole ? Field::Type::kInteger : Field::Type::kNumber;
  if ((name == "boolean" || name == "bool") && field.options.empty())
    field.type = Field::Type::kBoolean;
}

void ApplyLimitStep(std::string_view name, std::optional<double> number, Field& field) {
  static const NameSet kLeast = "min gte minLength minValue length";
  static const NameSet kMost = "max lte maxLength maxValue length";
  static const NameSet kAbove = "gt moreThan greater gtValue positive";
  static const NameSet kBelow = "lt lessThan less ltValue negative";
  if (name == "positive" || name == "negative" || name == "nonnegative") number = 0;
  if (kLeast.Has(name) || kAbove.Has(name) || name == "nonnegative") {
    field.minimum = number;
    field.excludes_minimum = kAbove.Has(name);
    field.is_required = field.is_required || number != 0;
  }
  if (kMost.Has(name) || kBelow.Has(name)) {
    field.maximum = number;
    field.has_ceiling = true;
    field.excludes_maximum = kBelow.Has(name);
  }
  if (name == "multipleOf" || name == "step") field.multiple_of = number;
}

void ApplyTextStep(const Value& step, const Value& argument, Field& field) {
  const std::string_view name = step.text;
  std::string literal(argument.string());
  RE2::GlobalReplace(&literal, R"([\\^$.*+?()[\]{}|])", R"(\\\0)");
  std::string pattern;
  if (name == "regex" || name == "matches" || name == "pattern") pattern = PatternOf(argument);
  if (name == "startsWith" && !literal.empty()) pattern = "^" + literal;
  if (name == "endsWith" && !literal.empty()) pattern = literal + "$";
  if (name == "includes") pattern = literal;
  static const std::map<std::string_view, std::string_view> kNamedPatterns = {
      {"alphanum", "^[a-zA-Z0-9]+$"},
      {"digits", "^[0-9]+$"},
      {"hexColor", "^#[0-9a-fA-F]{3,8}$"},
      {"slug", "^[a-z0-9]+(?:[-_][a-z0-9]+)*$"}};
  if (kNamedPatterns.contains(name)) pattern = kNamedPatterns.at(name);
  if (!pattern.empty()) field.pattern = pattern;

  std::string_view format = name == "email" || name == "uuid" ? name : "";
  if (name == "url" || name == "uri") format = "uri";
  if (name == "isoDate" || step.path.ends_with("iso.date()")) format = "date";
  if (name == "datetime" || name == "isoTimestamp") format = "date-time";
  if (!format.empty()) field.format = format;
  // In yup an empty field passes a format.
  const bool rejects_empty = !pattern.empty() || (!format.empty() && step.package != "yup");
  field.is_required = field.is_required || rejects_empty;
}

void ApplySchemaStep(Evaluator& evaluator, const Value& step, Field& field) {
  static const NameSet kRequiring = "required nonempty nonEmpty enum nativeEnum picklist union";
  static const NameSet kOptional =
      "optional exactOptional nullish default catch fallback notRequired or allow";
  static const NameSet kChoices = "enum nativeEnum picklist oneOf union";
  const std::string_view name = step.text;
  const Value& argument = evaluator.At(step.operands, 0);
  ApplyTypeStep(name, field);
  ApplyLimitStep(name, argument.IsConstant() ? ParseNumber(argument.text) : std::nullopt, field);
  ApplyTextStep(step, argument, field);
  const bool must_be_ticked = name == "literal" && argument.text == "true";
  if (must_be_ticked) field.type = Field::Type::kBoolean;
  if (kRequiring.Has(name) || must_be_ticked || (name == "number" && step.package != "yup"))
    field.is_required = true;
  if (kChoices.Has(name)) ReadChoices(evaluator, step, field);
  if (kOptional.Has(name)) field.is_required = false;
  if (name == "describe" || name == "description") field.description = argument.string();
  if (name == "meta") field.description = evaluator.Get(argument, "description").string();
}

}  // namespace

const Value* SchemaIn(Evaluator& evaluator, const Value& value) {
  const Value* found = OptionOf(value, Value::Kind::kExternal);
  for (int adapters = 0; found != nullptr && found->is_call && adapters < kMaxAdapters;
       ++adapters) {
    if (IsOfValidator(*found)) return found;
    found = OptionOf(evaluator.At(found->operands, 0), Value::Kind::kExternal);
  }
  return nullptr;
}

std::vector<std::string_view> KeysOfSchema(Evaluator& evaluator, const Value& schema) {
  std::vector<std::string_view> keys;
  for (const auto& entry : ShapeOfSchema(evaluator, schema)) keys.push_back(entry.first);
  return keys;
}

bool ApplySchema(Evaluator& evaluator, const Value& schema, Field& field) {
  const Value* rule = &schema;
  for (const std::string_view part : Split(field.param, '.')) {
    rule = RuleOfKey(ShapeOfSchema(evaluator, *rule), part);
    if (rule == nullptr) return false;
  }
  const SchemaSteps steps = StepsOfSchema(evaluator, *rule);
  // The limits of a list or an object say nothing about text.
  static const NameSet kCompound = "array object record tuple instanceof instance file";
  const auto is_compound = [](const Value* step) { return kCompound.Has(step->text); };
  if (std::any_of(steps.begin(), steps.end(), is_compound)) return false;
  for (const Value* step : steps) ApplySchemaStep(evaluator, *step, field);
  return true;
}

}  // namespace toolsweep
