#include "worker/inventory/elements/field.h"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/text.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/patterns.h"
#include "worker/inventory/elements/rule_lists.h"
#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxOptions = 60;
constexpr std::size_t kMaxParamWords = 4;

/// Reads an attribute in React's spelling or in HTML's.
std::optional<double> NumberProp(Context& context, const Placed& input, std::string_view name) {
  std::string_view text = ConstantProp(context, input, name);
  if (text.empty()) text = AttributeOf(input.element, AsciiLower(name)).first().text();
  return ParseNumber(text);
}

void AddOption(Field& field, const Value& value) {
  if (!value.IsConstant() || field.options.size() == kMaxOptions) {
    field.has_live_options = true;
  } else if (!value.text.empty() && std::find(field.options.begin(), field.options.end(),
                                              value.text) == field.options.end()) {
    field.options.emplace_back(value.text);
  }
}

/// False for a translation too, since the page may be in any language.
bool ShowsOnlyConstants(Context& context, Node element, const Frame* frame) {
  const std::vector<Node> content = ContentOf(element);
  return std::all_of(content.begin(), content.end(), [&](Node node) {
    return node.Is(Syntax::kElement)
               ? node.text() != "Trans" && ShowsOnlyConstants(context, node, frame)
               : context.evaluator().Evaluate(node, frame).Is(Value::Kind::kString);
  });
}

/// An option inside `ITEMS.map(...)` counts once for each item.
void AddOptionElement(Context& context, Field& field, const Placed& option, Node container) {
  Evaluator& evaluator = context.evaluator();
  const Node value = AttributeOf(option.element, "value")
                         ? AttributeOf(option.element, "value").first()
                         : option.element.last();
  static const NameSet kHidingValue = "SelectItem Select.Item";
  const auto add = [&](const Frame* frame) {
    const Value& given = evaluator.Evaluate(value, frame);
    if (!kHidingValue.Has(option.element.text())) return AddOption(field, given);
    const std::string text = TextOf(context, option.element, frame);
    if (given.IsConstant() && AsciiLower(text) == AsciiLower(given.text))
      return AddOption(field, given);
    field.is_chosen_by_text = true;
    const bool is_known = !text.empty() && ShowsOnlyConstants(context, option.element, frame);
    AddOption(field, is_known ? Value{Value::Kind::kString, text} : Evaluator::Unknown());
  };
  const Node callback = option.element.Enclosing(Syntax::kFunction);
  if (!container.Contains(callback) || !MapCallOf(callback)) {
    return add(option.frame);
  }
  const Value& items = evaluator.Evaluate(MapCallOf(callback).first().first(), option.frame);
  if (!items.Is(Value::Kind::kArray) || items.operands.empty()) field.has_live_options = true;
  for (std::size_t at = 0; items.Is(Value::Kind::kArray) && at < items.operands.size(); ++at) {
    const Value& function = evaluator.Evaluate(callback, option.frame);
    add(evaluator.Enter(function, items.operands.subspan(at, 1)));
  }
}

void ReadOptions(Context& context, Field& field) {
  static const NameSet kChoosers = "select combobox autocomplete dropdown radio";
  static const NameSet kOptions = "option item radio";
  Evaluator& evaluator = context.evaluator();
  const Placed& input = field.input;
  if (ConstantProp(context, input, "type") == "radio")
    return AddOption(field, PropOf(context, input, "value"));
  if (!HasWord(input.element.text(), kChoosers)) return;
  for (Node node : input.element.subtree()) {
    if (node.Is(Syntax::kElement) && kOptions.Has(TagNoun(node))) {
      AddOptionElement(context, field, {node, input.frame}, input.element);
    }
  }
  const Value& listed = PropOf(context, input, "options");
  for (const Operand& item : listed.Is(Value::Kind::kArray) ? listed.operands : Operands()) {
    const Value& option = evaluator.Evaluate(item);
    AddOption(field, option.IsConstant() ? option : evaluator.Get(option, "value"));
  }
  field.has_live_options = field.has_live_options || field.options.empty();
  if (field.has_live_options) field.options.clear();
}

/// `register("title", rules)` or `getFieldProps("title")` among the attributes.
Node RegistrationOf(Node element) {
  static const NameSet kRegistering =
      "register getFieldProps getTextareaProps getSelectProps getInputProps";
  for (Node attribute : element.children()) {
    const bool holds_props = attribute.Is(Syntax::kSpread) || attribute.Is(Syntax::kAttribute);
    Node call = attribute.first();
    // inputProps={{...getInputProps(fields.title), autoFocus: true}}
    if (call.Is(Syntax::kObject)) call = call.Find(Syntax::kSpread, "").first();
    if (holds_props && call.Is(Syntax::kCall) && kRegistering.Has(call.first().text())) return call;
  }
  return {};
}

void ReadType(Context& context, Field& field) {
  static const NameSet kNumeric = "number currency slider";
  const std::string_view tag = field.input.element.text();
  const std::string_view type = TypeOfInput(context, field.input);
  field.is_secret = type == "password" || Contains(tag, "Password");
  if (type == "file") {
    field.type = Field::Type::kFile;
  } else if (type == "checkbox" || IsToggleElement(context, field.input)) {
    field.type = Field::Type::kBoolean;
  } else if (type == "number" || type == "range" || HasWord(tag, kNumeric)) {
    field.type = Field::Type::kNumber;
  } else if (type == "email" || type == "date") {
    field.format = type;
  } else if (type == "url") {
    field.format = "uri";
  } else if (type == "time") {
    field.pattern = "^[01][0-9]:[0-5][0-9]$|^2[0-3]:[0-5][0-9]$";
  } else if (type == "datetime-local") {
    field.pattern = R"(^\d{4}-\d\d-\d\dT\d\d:\d\d$)";
  } else if (type == "color") {
    field.pattern = "^#[0-9a-f]{6}$";
  }
}

void ReadConstraints(Context& context, Field& field) {
  const Placed& input = field.input;
  const bool is_number = field.type == Field::Type::kNumber;
  field.is_required = HasFlag(context, input, "required");
  field.minimum = NumberProp(context, input, is_number ? "min" : "minLength");
  field.maximum = NumberProp(context, input, is_number ? "max" : "maxLength");
  if (const std::string_view pattern = ConstantProp(context, input, "pattern"); !pattern.empty()) {
    field.pattern = "^(?:" + std::string(pattern) + ")$";
  }
  field.has_ceiling = HasFlag(context, input, "disableFuture") ||
                      AttributeOf(input.element, "max") || AttributeOf(input.element, "maxDate");
  field.is_prefilled = bool(AttributeOf(input.element, "defaultValue"));
}

/// {required: true, maxLength: {value: 20}}, as given to `register` or a controller.
void ReadRules(Context& context, Field& field, const Placed& holder) {
  Evaluator& evaluator = context.evaluator();
  const Node call = RegistrationOf(holder.element);
  const Value& rules = evaluator.Evaluate(
      call ? call.child(2) : AttributeOf(holder.element, "rules").first(), holder.frame);
  if (!rules.Is(Value::Kind::kObject)) return ApplyRuleList(evaluator, rules, field);
  const auto rule = [&](std::string_view name) -> const Value& {
    const Value& given = evaluator.Get(rules, name);
    return given.Is(Value::Kind::kObject) ? evaluator.Get(given, "value") : given;
  };
  const bool is_number = field.type == Field::Type::kNumber;
  field.is_required = field.is_required || Truth(rule("required")) != false;
  if (const auto least = ParseNumber(rule(is_number ? "min" : "minLength").text))
    field.minimum = least;
  if (const auto most = ParseNumber(rule(is_number ? "max" : "maxLength").text))
    field.maximum = most;
  if (std::string pattern = PatternOf(rule("pattern")); !pattern.empty())
    field.pattern = std::move(pattern);
}

/// "Your name" and "Enter city" name a field. "Jane Doe" and "What is next?" do not.
Words WordsOfPlaceholder(const std::string& placeholder) {
  static const NameSet kPrompts = "enter your";
  Words words = SplitWords(placeholder);
  if (words.size() <= 1 || words.front() == "search") return words;
  const std::size_t prompts =
      std::erase_if(words, [](const std::string& word) { return kPrompts.Has(word); });
  return prompts > 0 ? words : Words();
}

std::string ParamOf(const Field& field) {
  // A server's form builder writes "post[title]".
  static const RE2 kNested(R"(.*\[([A-Za-z_]\w*)\](?:\[\])?)");
  std::string inner;
  const bool is_of_page = field.input.element && field.input.element.file().is_html();
  if (is_of_page && RE2::FullMatch(field.name, kNested, &inner)) return inner;
  if (!field.name.empty()) return field.name;
  const Node value = BoundValueOf(field.input.element);
  // value={form.email.value}
  std::string_view bound = value.text() == "value" && value.first().Is(Syntax::kMember)
                               ? value.first().text()
                               : value.text();
  if (bound.starts_with('$')) bound.remove_prefix(1);
  if (!bound.empty() && bound != "value") return std::string(bound.substr(0, bound.rfind("Ref")));
  if (field.is_secret && field.label.empty()) return "password";
  for (const Words& words :
       {SplitWords(field.label), SplitWords(field.id), WordsOfPlaceholder(field.placeholder)}) {
    if (!words.empty() && words.front() == "search") return "query";
    if (!words.empty() && words.size() <= kMaxParamWords) return Join(words, "_");
  }
  return field.format == "email" || field.format == "date" ? field.format : "value";
}

}  // namespace

std::optional<double> ParseNumber(std::string_view text) {
  const std::string digits = ReplaceAll(text, "_", "");
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  const bool is_whole_text = error == std::errc() && end == digits.data() + digits.size();
  return is_whole_text && std::abs(number) < 1e15 ? std::optional(number) : std::nullopt;
}

bool StartsFilled(const Value& initial) {
  bool filled = false;
  ForEachOption(initial, [&](const Value& option) { filled = filled || Truth(option) != false; });
  return filled;
}

std::string PatternOf(const Value& regex) {
  if (!regex.Is(Value::Kind::kRegex)) return {};
  const std::size_t end = regex.text.rfind('/');
  const std::string_view pattern = regex.text.substr(1, end - 1);
  // JSON Schema has no flags, so a pattern that needs one of these cannot be stated.
  const std::string_view flags = regex.text.substr(end + 1);
  if (flags.find_first_of("msv") != std::string_view::npos) return {};
  return Contains(flags, "i") ? InEitherCase(pattern) : std::string(pattern);
}

std::string_view TypeOfInput(Context& context, const Placed& input) {
  const Node given = RegistrationOf(input.element).child(2).Find(Syntax::kProperty, "type").last();
  return given.Is(Syntax::kString) ? given.text() : ConstantProp(context, input, "type");
}

std::string_view FormNameOf(Context& context, const Placed& placed) {
  if (const Node call = RegistrationOf(placed.element)) {
    const std::string_view name =
        context.evaluator().Evaluate(call.child(1), placed.frame).string();
    // Conform is handed the field itself: getInputProps(fields.title).
    return name.empty() && call.child(1).first().text() == "fields" ? call.child(1).text() : name;
  }
  if (const Node name = AttributeOf(placed.element, "name").first();
      name.text() == "name" && name.first().first().text() == "fields")
    return name.first().text();
  return AttributeOf(placed.element, "name") ? ConstantProp(context, placed, "name") : "";
}

Node BoundValueOf(Node input) {
  for (const char* name : {"checked", "value", "ref"}) {
    Node value = AttributeOf(input, name).first();
    // A slider with one thumb.
    if (value.Is(Syntax::kArray) && value.first() == value.last()) value = value.first();
    while (value.Is(Syntax::kBinary) || value.Is(Syntax::kSubscript)) value = value.first();
    if (value.Is(Syntax::kIdentifier) || value.Is(Syntax::kMember)) return value;
  }
  return {};
}

Field ReadField(Context& context, const Placed& holder, const Placed& input) {
  static const NameSet kPlaceholder = "placeholder";
  Field field{.input = input, .name = std::string(FormNameOf(context, holder))};
  field.id = ConstantProp(context, input, "id");
  field.placeholder = TextOfAttribute(context, input, kPlaceholder);
  for (Node node : holder.element == input.element ? Node().subtree() : holder.element.subtree()) {
    if (field.label.empty() && node.Is(Syntax::kElement) && TagNoun(node) == "label") {
      field.label = TextOf(context, node, holder.frame);
    }
  }
  if (field.label.empty()) field.label = LabelOfInput(context, input);
  if (field.label.empty()) field.label = LabelOfInput(context, holder);
  if (const Node props = AttributeOf(holder.element, "labelProps").first(); field.label.empty())
    field.label = TextOf(context, props.Find(Syntax::kProperty, "children").last(), holder.frame);
  ReadType(context, field);
  ReadConstraints(context, field);
  ReadRules(context, field, holder);
  if (field.type == Field::Type::kString) ReadOptions(context, field);
  if (ConstantProp(context, input, "type") == "radio") {
    // One button's label is an option, not the name of the group.
    field.label.clear();
    field.id.clear();
  }
  field.param = ParamOf(field);
  // Its `type` may be chosen at run time, as by a button that reveals it.
  field.is_secret =
      field.is_secret || (field.param == "password" && field.type == Field::Type::kString);
  return field;
}

}  // namespace toolsweep
