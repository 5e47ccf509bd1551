#include "worker/inventory/elements/form_fields.h"

#include <algorithm>
#include <string>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/elements/angular_validators.h"
#include "worker/inventory/elements/bound_reads.h"
#include "worker/inventory/elements/page_scripts.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/inventory/elements/validators.h"

namespace toolsweep {
namespace {

constexpr int kMaxSectionDepth = 2;
constexpr std::size_t kMaxListedFields = 40;

bool IsFillable(Context& context, const Placed& input) {
  static const NameSet kNotFields = "hidden submit button reset image";
  return !kNotFields.Has(TypeOfInput(context, input)) && !HasFlag(context, input, "disabled") &&
         !HasFlag(context, input, "readOnly") && !HasFlag(context, input, "readonly") &&
         !HasFlag(context, input, "hidden");
}

/// A form library's element that names a field and renders its input.
bool IsFieldWrapper(Node element) {
  static const NameSet kWrappers = "Controller *Field *Item";
  return !IsHost(element) && AttributeOf(element, "name") &&
         (AttributeOf(element, "control") || kWrappers.Has(element.text()));
}

/// A variant of an input, such as <PasswordFieldWide name="pass" />.
bool IsVariantOfInput(Node element) {
  static const NameSet kInputs = "text_field password_field number_field email_field url_field";
  return ContentOf(element).empty() && HasWord(element.text(), kInputs);
}

/// A component that holds a part of a form, such as <AddressFields form={form} />.
bool IsSection(Node element) {
  static const NameSet kSections = "form fields section details inputs step tab";
  return !IsHost(element) && ContentOf(element).empty() &&
         (AttributeOf(element, "form") || AttributeOf(element, "control") ||
          AttributeOf(element, "register") || HasWord(element.text(), kSections));
}

Node FirstInputIn(Node wrapper) {
  for (Node node : wrapper.subtree()) {
    if (node != wrapper && node.Is(Syntax::kElement) && IsInputElement(node)) return node;
  }
  return wrapper;
}

void AddField(std::vector<Field>& fields, Field field) {
  // Plain inputs that nothing names are still different fields.
  if (field.param == "value" && field.name.empty() && IsHost(field.input.element) &&
      field.options.empty()) {
    const auto unnamed = std::count_if(fields.begin(), fields.end(), [&](const Field& other) {
      return other.param.starts_with("value") && other.input.element != field.input.element;
    });
    if (unnamed > 0) field.param += std::to_string(unnamed + 1);
  }
  for (Field& other : fields) {
    if (other.param != field.param) continue;
    // Radio buttons share a name; so do the branches of a conditional.
    for (std::string& option : field.options) {
      if (std::find(other.options.begin(), other.options.end(), option) == other.options.end()) {
        other.options.push_back(std::move(option));
      }
    }
    return;
  }
  fields.push_back(std::move(field));
}

/// A component of the form's own file or feature, or one that is given a field's name.
bool MayHoldFields(Node element) {
  static const NameSet kNoFields = "icon button table grid list dialog modal drawer";
  if (IsHost(element) || !ContentOf(element).empty() || HasWord(element.text(), kNoFields))
    return false;
  const Declaration* declared = element.file().Lookup(element.text(), element);
  const Node import = declared != nullptr ? declared->node.Enclosing(Syntax::kImport) : Node();
  // SvelteKit's apps import even their own parts through an alias.
  const bool is_own = import.text().starts_with("./") || import.text().starts_with("$lib");
  return declared != nullptr && (!import || is_own || AttributeOf(element, "name"));
}

void CollectFields(Context& context, Node node, const Frame* frame, int depth,
                   std::vector<Field>& fields);

void CollectFromComponent(Context& context, const Placed& placed, int depth,
                          std::vector<Field>& fields) {
  const bool is_section = IsSection(placed.element);
  if (depth >= kMaxSectionDepth || (!is_section && !MayHoldFields(placed.element))) return;
  const std::optional<Rendering> inside = RenderingOf(context, placed);
  if (!inside) return;
  std::vector<Field> found;
  CollectFields(context, inside->component, inside->frame, depth + 1, found);
  for (Field& field : found) {
    // Other components have inputs for their own use, which have no name in the form.
    if (is_section || !field.name.empty() || field.is_secret) AddField(fields, std::move(field));
  }
}

/// Reads the callback of `FIELDS.map(...)` once for each item; false if they are not known.
bool CollectFromList(Context& context, Node callback, const Frame* frame, int depth,
                     std::vector<Field>& fields) {
  if (!MapCallOf(callback) || !Contains(callback.source(), "name=")) return false;
  Evaluator& evaluator = context.evaluator();
  const Value& items = evaluator.Evaluate(MapCallOf(callback).first().first(), frame);
  if (!items.Is(Value::Kind::kArray) || items.operands.empty() ||
      items.operands.size() > kMaxListedFields || depth >= kMaxSectionDepth) {
    return false;
  }
  const Value& function = evaluator.Evaluate(callback, frame);
  for (std::size_t at = 0; at < items.operands.size(); ++at) {
    CollectFields(context, callback.last(),
                  evaluator.Enter(function, items.operands.subspan(at, 1)), depth + 1, fields);
  }
  return true;
}

/// `{FIELDS_BY_TYPE[type]}` or `{fieldsFor(type)}` shows one of several sets of fields. No tool
/// could fill them all, but a secret in any of them needs its gate.
void CollectSecretsOfChoice(Context& context, Node choice, const Frame* frame, int depth,
                            std::vector<Field>& fields) {
  const bool is_call = choice.Is(Syntax::kCall) && choice.first().Is(Syntax::kIdentifier);
  if ((!is_call && !choice.Is(Syntax::kSubscript)) || depth >= kMaxSectionDepth ||
      !choice.Enclosing(Syntax::kElement) || choice.Enclosing(Syntax::kAttribute)) {
    return;
  }
  const Value& source = context.evaluator().Evaluate(choice.first(), frame);
  if (!source.Is(is_call ? Value::Kind::kFunction : Value::Kind::kObject)) return;
  std::vector<Field> found;
  CollectFields(context, source.node, source.frame, depth + 1, found);
  for (Field& field : found) {
    if (field.is_secret) AddField(fields, std::move(field));
  }
}

void CollectFields(Context& context, Node node, const Frame* frame, int depth,
                   std::vector<Field>& fields) {
  if (CollectFromList(context, node, frame, depth, fields)) return;
  CollectSecretsOfChoice(context, node, frame, depth, fields);
  if (node.Is(Syntax::kElement)) {
    const Placed placed{node, frame};
    const bool is_wrapper = IsFieldWrapper(node);
    const bool is_named = !FormNameOf(context, placed).empty();
    // The name of a row of a field array is only known at run time.
    if (is_wrapper && !is_named) return;
    const bool is_registered =
        is_named && !IsHost(node) && (!AttributeOf(node, "name") || IsVariantOfInput(node));
    const bool holds_many = !is_named && IsSection(node) && TagNoun(node).ends_with('s');
    const bool is_leaf = !holds_many && (FirstInputIn(node) == node || TagNoun(node) != "field");
    if (is_wrapper || is_registered || (IsInputElement(node) && is_leaf)) {
      const Placed input{is_wrapper ? FirstInputIn(node) : node, frame};
      if (IsFillable(context, input)) AddField(fields, ReadField(context, placed, input));
      return;
    }
    CollectFromComponent(context, placed, depth, fields);
  }
  for (Node child : node.children()) CollectFields(context, child, frame, depth, fields);
}

/// The inputs of a page whose value a handler looks up.
void CollectLookedUp(Context& context, const SourceFile& page, const Trace& trace,
                     std::vector<Field>& fields) {
  static const NameSet kReads = "value checked valueAsNumber val";
  bool clicks = false;
  for (Node function : trace.functions) {
    for (Node node : function.subtree())
      clicks |= node.Is(Syntax::kMember) && node.text() == "click";
  }
  for (Node function : trace.functions) {
    for (Node node : function.subtree()) {
      const bool is_written = node.parent().Is(Syntax::kAssign) && node.parent().first() == node;
      if (!node.Is(Syntax::kMember) || !kReads.Has(node.text()) || is_written) continue;
      for (Node element :
           ElementsOfLookup(context, page, context.evaluator().Evaluate(node.first()))) {
        // A checkbox that the handler clicks itself is not for a person to set.
        if (clicks && IsToggleElement(context, {element})) continue;
        if (IsInputElement(element)) CollectFields(context, element, nullptr, 0, fields);
      }
    }
  }
}

/// A component of any name is an input if it sets state that the handler reads, as in
/// <FormatChooser onChange={setFormat} />.
void AddChoosersReadBy(Context& context, const Trace& trace, Node control,
                       std::vector<Field>& fields) {
  for (Node node : (trace.Changes() ? ComponentAround(control) : Node()).subtree()) {
    const bool reports = node.Is(Syntax::kAttribute) &&
                         (node.text() == "onChange" || node.text() == "onValueChange");
    const Node setter = node.first();
    if (!reports || IsHost(node.parent()) || !setter.Is(Syntax::kIdentifier)) continue;
    const Declaration* declared = DeclarationOf(setter);
    const Node pair = declared != nullptr ? declared->node.parent() : Node();
    const Node state = pair.Is(Syntax::kArrayPattern) ? pair.first() : Node();
    const auto is_known = [&](const Field& field) {
      return field.param == state.text() || field.input.element == node.parent();
    };
    if (!state || std::ranges::any_of(fields, is_known) || !IsMentionedBy(trace, state)) continue;
    Field field = ReadField(context, {node.parent()}, {node.parent()});
    field.param = state.text();
    field.has_live_options = field.options.empty() && !IsInputElement(node.parent());
    fields.push_back(std::move(field));
  }
}

std::vector<Field> FieldsReadByHandler(Context& context, const Control& control,
                                       const Trace& trace) {
  std::vector<Field> fields;
  const Node element = control.path.front().element;
  if (element.file().is_html()) {
    const Node form = SubmitsItsOwnWay(element) ? FormOfSubmitter(element) : Node();
    if (form && !RepeatsInForm(element, form)) CollectFields(context, form, nullptr, 0, fields);
    CollectLookedUp(context, element.file(), trace, fields);
    return fields;
  }
  // onClick={form.handleSubmit(save)}
  const Node maker = AttributeOf(element, "onClick").first().first();
  const bool submits_form = maker.text() == "handleSubmit" || trace.Calls("handleSubmit") ||
                            (trace.Calls("getValues") && trace.Changes());
  // The page behind a dialog may have inputs of the same names.
  const Node dialog = submits_form ? Node() : WholeDialogAround(element);
  CollectFields(context, dialog ? dialog : ComponentAround(element), nullptr,
                submits_form ? 0 : kMaxSectionDepth, fields);
  std::erase_if(fields, [&](const Field& field) {
    if (submits_form && !field.name.empty()) return false;
    return field.input.element == element || !IsReadBy(trace, element, field.input.element);
  });
  AddChoosersReadBy(context, trace, element, fields);
  return fields;
}

/// The control is the field. Outer elements say what it is for, inner ones what it is.
Field FieldOfControl(Context& context, const Control& control) {
  const auto input = std::find_if(control.path.begin(), control.path.end(),
                                  [](const Placed& hop) { return IsInputElement(hop.element); });
  Field field = ReadField(context, *input, *input);
  if (ConstantProp(context, control.path.back(), "type") == "file") field.type = Field::Type::kFile;
  ApplyAngularValidators(context, field);
  field.is_required = true;
  field.is_prefilled = false;
  return field;
}

}  // namespace

std::vector<Field> FindFields(Context& context, const Control& control, const Trace& trace) {
  std::vector<Field> fields;
  if (control.path.empty() || control.is_toggle) return fields;
  // A slider reports its value by events of its own, such as the end of a drag.
  const Node outer = control.path.front().element;
  const bool slides = control.commit == Commit::kOther && outer.text() == "Slider";
  if (control.IsLoneInput() || slides) {
    return {FieldOfControl(context, control)};
  }
  if (control.commit == Commit::kSubmit) {
    for (const Placed& hop : control.path) {
      for (Node child : hop.element.children()) CollectFields(context, child, hop.frame, 0, fields);
    }
    const Node form = control.path.front().element;
    const std::string_view id = AttributeOf(form, "id").first().source();
    for (Node node : (id.empty() ? Node() : form.file().root()).subtree()) {
      if (AttributeOf(node, "form").first().source() == id && IsInputElement(node))
        CollectFields(context, node, nullptr, 0, fields);
    }
  } else {
    fields = FieldsReadByHandler(context, control, trace);
    if (fields.empty()) return fields;
  }
  ApplyValidator(context, control, trace, fields);
  return fields;
}

std::vector<Field> FieldsOfCallback(const Trace& trace) {
  static const NameSet kNumbers = "page size limit offset";
  static const NameSet kTexts = "query search term";
  std::vector<Field> fields;
  for (Node parameter :
       (trace.functions.empty() ? Node() : trace.functions.front()).first().children()) {
    const std::string_view name = parameter.first().text();
    if (HasWord(name, kNumbers)) {
      fields.push_back({.param = std::string(name), .type = Field::Type::kInteger});
    } else if (HasWord(name, kTexts) ||
               (name == "value" &&
                HasWord(parameter.Enclosing(Syntax::kElement).text(), "search"))) {
      fields.push_back({.param = std::string(name)});
    }
  }
  return fields;
}

}  // namespace toolsweep
