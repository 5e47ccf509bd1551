#include "worker/inventory/elements/validators.h"

#include <algorithm>
#include <string>
#include <utility>

#include "support/text.h"
#include "worker/inventory/elements/angular_validators.h"
#include "worker/inventory/elements/schema_rules.h"

namespace toolsweep {
namespace {

struct FormSetup {
  const Value* schema = nullptr;
  const Value* defaults = &Evaluator::Undefined();
};

/// Reads the options of `useForm`, or the props of a form component.
void ReadSetup(Evaluator& evaluator, const Value& options, FormSetup& setup) {
  for (const char* key :
       {"schema", "validationSchema", "resolver", "constraint", "validate", "validators"}) {
    const Value& given = evaluator.Get(options, key);
    for (const Value* holder :
         {&given, &evaluator.Get(given, "onChange"), &evaluator.Get(given, "onSubmit")}) {
      if (const Value* schema = SchemaIn(evaluator, *holder)) setup.schema = schema;
    }
  }
  for (const char* key : {"defaultValues", "defaultValue", "initialValues", "values"}) {
    const Value& found = evaluator.Get(options, key);
    if (!found.Is(Value::Kind::kUndefined) && found.text != key) setup.defaults = &found;
  }
}

FormSetup SetupOf(Context& context, const Control& control) {
  static const NameSet kHooks = "useFormik superForm createForm";
  Evaluator& evaluator = context.evaluator();
  FormSetup setup;
  for (const Placed& hop : control.path) {
    ReadSetup(evaluator, evaluator.PropsOf(hop.element, hop.frame), setup);
    for (Node node : ComponentAround(hop.element).subtree()) {
      const std::string_view hook = node.Is(Syntax::kCall) ? node.first().text() : "";
      if (!kHooks.Has(hook) && !(hook.starts_with("use") && hook.ends_with("Form"))) continue;
      for (Node options = node.child(1); options; options = options.next())
        ReadSetup(evaluator, evaluator.Evaluate(options, hop.frame), setup);
      if (setup.schema != nullptr) break;
    }
  }
  return setup;
}

/// The schema with which the handler, or the server's code, checks the input by hand.
const Value* SchemaParsedIn(Evaluator& evaluator, const Trace& trace) {
  static const NameSet kParsing =
      "parse safeParse parseAsync safeParseAsync validate validateSync parseWithZod";
  std::vector<Node> code = {trace.Main() != nullptr ? trace.Main()->remote_code : Node()};
  for (Node function : trace.functions) {
    if (&function.file() == &trace.functions.front().file()) code.push_back(function);
  }
  for (Node function : code) {
    for (Node node : function.subtree()) {
      if (!node.Is(Syntax::kCall) || !kParsing.Has(node.first().text())) continue;
      for (Node holder : {node.first().first(), node.child(1),
                          node.last().Find(Syntax::kProperty, "schema").last()}) {
        if (const Value* schema = SchemaIn(evaluator, evaluator.Evaluate(holder))) return schema;
      }
    }
  }
  return nullptr;
}

/// The app supplies such a value itself.
bool IsHiddenInput(const Control& control, std::string_view name) {
  for (Node node : control.path.front().element.subtree()) {
    const bool is_input = node.Is(Syntax::kElement) && node.text() == "input";
    if (is_input && Contains(node.source(), "hidden") && Contains(node.source(), name)) return true;
  }
  return name == "intent";
}

}  // namespace

void ApplyValidator(Context& context, const Control& control, const Trace& trace,
                    std::vector<Field>& fields) {
  Evaluator& evaluator = context.evaluator();
  const FormSetup setup = SetupOf(context, control);
  const Value* schema = setup.schema != nullptr ? setup.schema : SchemaParsedIn(evaluator, trace);
  for (Field& field : fields) {
    if (schema != nullptr) ApplySchema(evaluator, *schema, field);
    ApplyAngularValidators(context, field);
    field.is_prefilled =
        field.is_prefilled || StartsFilled(evaluator.Get(*setup.defaults, field.param));
  }
  // What is parsed by hand also holds values that no person enters.
  if (setup.schema == nullptr) return;
  const bool markup_showed_none = fields.empty();
  for (const std::string_view key : KeysOfSchema(evaluator, *schema)) {
    Field field{.param = std::string(key), .name = std::string(key)};
    const auto is_same = [&](const Field& other) { return other.param == field.param; };
    if (std::any_of(fields.begin(), fields.end(), is_same) || IsHiddenInput(control, key) ||
        !ApplySchema(evaluator, *schema, field))
      continue;
    field.is_prefilled = StartsFilled(evaluator.Get(*setup.defaults, field.param));
    if (markup_showed_none || (field.is_required && !field.is_prefilled))
      fields.push_back(std::move(field));
  }
}

}  // namespace toolsweep
