#include "worker/inventory/elements/validators.h"

#include <algorithm>
#include <string>
#include <utility>

#include "support/text.h"
#include "worker/inventory/elements/angular_validators.h"

namespace toolsweep {
namespace {

using Shape = std::vector<std::pair<std::string_view, const Value*>>;

const Value* FindKey(const Shape& shape, std::string_view key) {
  const auto entry = std::find_if(shape.rbegin(), shape.rend(),
                                  [&](const auto& other) { return other.first == key; });
  return entry == shape.rend() ? nullptr : entry->second;
}

Shape ShapeOf(Evaluator& evaluator, const Value& schema);

/// The calls of a chain such as z.string().min(1), first one first.
std::vector<const Value*> StepsOf(Evaluator& evaluator, const Value& schema) {
  std::vector<const Value*> steps;
  for (const Value* link = OptionOf(schema, Value::Kind::kExternal); link != nullptr;) {
    if (link->is_call) steps.insert(steps.begin(), link);
    const Value* base = link->base;
    if (base != nullptr && base->text == "shape" && !base->is_call && !link->is_call &&
        base->base != nullptr) {
      // UserSchema.shape.name goes on with that key's own chain.
      const Value* borrowed = FindKey(ShapeOf(evaluator, *base->base), link->text);
      base = borrowed != nullptr ? OptionOf(*borrowed, Value::Kind::kExternal) : nullptr;
    }
    link = base;
  }
  return steps;
}

/// The keys of an object schema.
Shape ShapeOf(Evaluator& evaluator, const Value& schema) {
  static const NameSet kTakesKeys = "object strictObject looseObject shape extend";
  static const NameSet kTakesSchemas = "merge and concat intersection";
  const Evaluator::Question question(evaluator);
  Shape shape;
  for (const Value* step :
       question.exhausted() ? std::vector<const Value*>() : StepsOf(evaluator, schema)) {
    if (kTakesKeys.Has(step->text)) {
      const Value& keys = evaluator.At(step->operands, 0);
      for (const std::string_view key : evaluator.Keys(keys))
        shape.emplace_back(key, &evaluator.Get(keys, key));
    } else if (kTakesSchemas.Has(step->text)) {
      for (const Operand& other : step->operands) {
        for (const auto& entry : ShapeOf(evaluator, evaluator.Evaluate(other)))
          shape.push_back(entry);
      }
    } else if (step->text == "pick" || step->text == "omit") {
      const std::vector<std::string_view> keys = evaluator.Keys(evaluator.At(step->operands, 0));
      std::erase_if(shape, [&](const auto& entry) {
        return (std::find(keys.begin(), keys.end(), entry.first) != keys.end()) ==
               (step->text == "omit");
      });
    } else if (step->text == "partial") {
      for (auto& entry : shape)
        entry.second = &evaluator.Call(evaluator.Get(*entry.second, "optional"), {});
    }
  }
  return shape;
}

void ReadChoices(Evaluator& evaluator, const Value& choices, Field& field) {
  std::vector<const Value*> values;
  for (const Operand& item : choices.Is(Value::Kind::kArray) ? choices.operands : Operands()) {
    values.push_back(&evaluator.Evaluate(item));
  }
  for (const std::string_view key : evaluator.Keys(choices))
    values.push_back(&evaluator.Get(choices, key));
  const auto is_text = [](const Value* value) { return value->Is(Value::Kind::kString); };
  // What the markup offers is the narrower truth.
  if (!field.options.empty() || field.is_chosen_by_text || values.empty() ||
      !std::all_of(values.begin(), values.end(), is_text))
    return;
  for (const Value* value : values) field.options.emplace_back(value->text);
  field.has_live_options = false;
}

void ApplyStep(Evaluator& evaluator, const Value& step, Field& field) {
  static const NameSet kOptional = "optional nullish default catch notRequired or";
  static const NameSet kChoices = "enum nativeEnum oneOf";
  const std::string_view name = step.text;
  const auto argument = [&]() -> const Value& { return evaluator.At(step.operands, 0); };
  const auto number = [&] {
    return argument().IsConstant() ? ParseNumber(argument().text) : std::nullopt;
  };
  if (name == "number" && field.options.empty() && !field.has_live_options) {
    field.type = Field::Type::kNumber;
    field.is_required = true;
  } else if ((name == "int" || name == "integer") && field.type == Field::Type::kNumber) {
    field.type = Field::Type::kInteger;
  } else if (name == "boolean" && field.options.empty()) {
    field.type = Field::Type::kBoolean;
  } else if (name == "min" || name == "gte" || name == "length") {
    field.minimum = number();
    if (name == "length") field.maximum = number();
    field.is_required = field.is_required || field.minimum != 0;
  } else if (name == "max" || name == "lte") {
    field.maximum = number();
  } else if (name == "positive" || name == "nonnegative") {
    field.minimum = name == "positive" ? 1 : 0;
  } else if (name == "email" || name == "url" || name == "uuid") {
    field.format = name == "url" ? "uri" : name;
    field.is_required = true;
  } else if (name == "regex" || name == "matches") {
    field.pattern = PatternOf(argument());
    field.is_required = true;
  } else if (kChoices.Has(name)) {
    ReadChoices(evaluator, argument(), field);
    field.is_required = true;
  } else if (name == "required" || name == "nonempty") {
    field.is_required = true;
  } else if (kOptional.Has(name)) {
    field.is_required = false;
  }
}

/// Applies the rule for a dotted name; false if the schema has none.
bool ApplyRule(Evaluator& evaluator, Shape shape, Field& field) {
  const Value* rule = nullptr;
  for (const std::string_view part : Split(field.param, '.')) {
    if (rule != nullptr) shape = ShapeOf(evaluator, *rule);
    rule = FindKey(shape, part);
    if (rule == nullptr) return false;
  }
  if (rule == nullptr) return false;
  const std::vector<const Value*> steps = StepsOf(evaluator, *rule);
  // The limits of a list or an object say nothing about text.
  static const NameSet kCompound = "array object record tuple";
  if (std::any_of(steps.begin(), steps.end(),
                  [](const Value* step) { return kCompound.Has(step->text); })) {
    return false;
  }
  for (const Value* step : steps) ApplyStep(evaluator, *step, field);
  return true;
}

struct FormSetup {
  const Value* schema = &Evaluator::Undefined();
  const Value* defaults = &Evaluator::Undefined();
};

/// Reads the options of `useForm`, or the props of a form component.
void ReadSetup(Evaluator& evaluator, const Value& options, FormSetup& setup) {
  for (const char* key : {"schema", "validationSchema", "resolver"}) {
    const Value* found = OptionOf(evaluator.Get(options, key), Value::Kind::kExternal);
    if (found == nullptr || !found->is_call) continue;
    setup.schema = found->text.ends_with("Resolver") || found->text.empty()
                       ? &evaluator.At(found->operands, 0)
                       : found;
  }
  for (const char* key : {"defaultValues", "initialValues", "values"}) {
    const Value& found = evaluator.Get(options, key);
    if (!found.Is(Value::Kind::kUndefined) && found.text != key) setup.defaults = &found;
  }
}

FormSetup SetupOf(Context& context, const Control& control) {
  Evaluator& evaluator = context.evaluator();
  FormSetup setup;
  for (const Placed& hop : control.path) {
    ReadSetup(evaluator, evaluator.PropsOf(hop.element, hop.frame), setup);
    for (Node node : ComponentAround(hop.element).subtree()) {
      const std::string_view hook = node.Is(Syntax::kCall) ? node.first().text() : "";
      if (!hook.starts_with("use") || !(hook.ends_with("Form") || hook == "useFormik")) continue;
      ReadSetup(evaluator, evaluator.Evaluate(node.child(1), hop.frame), setup);
      if (!setup.schema->Is(Value::Kind::kUndefined)) break;
    }
  }
  return setup;
}

/// `user.name ?? ""` counts, since a form that edits something starts with its values.
bool StartsFilled(const Value& initial) {
  bool filled = false;
  ForEachOption(initial, [&](const Value& option) { filled = filled || Truth(option) != false; });
  return filled;
}

}  // namespace

void ApplyValidator(Context& context, const Control& control, std::vector<Field>& fields) {
  Evaluator& evaluator = context.evaluator();
  const FormSetup setup = SetupOf(context, control);
  const Shape shape = ShapeOf(evaluator, *setup.schema);
  for (Field& field : fields) {
    ApplyRule(evaluator, shape, field);
    ApplyAngularValidators(context, field);
    field.is_prefilled =
        field.is_prefilled || StartsFilled(evaluator.Get(*setup.defaults, field.param));
  }
  const bool markup_showed_none = fields.empty();
  for (const auto& entry : shape) {
    Field field{.param = std::string(entry.first), .name = std::string(entry.first)};
    const auto is_same = [&](const Field& other) { return other.param == field.param; };
    if (std::any_of(fields.begin(), fields.end(), is_same) || !ApplyRule(evaluator, shape, field))
      continue;
    field.is_prefilled = StartsFilled(evaluator.Get(*setup.defaults, field.param));
    if (markup_showed_none || (field.is_required && !field.is_prefilled))
      fields.push_back(std::move(field));
  }
}

}  // namespace toolsweep
