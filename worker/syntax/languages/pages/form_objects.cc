#include "worker/syntax/languages/pages/form_objects.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// "page.form.title.label" has the variable "form", the field "title" and the rest "label".
struct FormPath {
  std::string variable;
  std::string field;
  std::string rest;
};

FormPath SplitFormPath(std::string_view dotted) {
  static const RE2 kPath(R"((?:^|\.)((?:\w+_)?form(?:_[a-z]+)?|\w+Form)(?:\.(\w+)(?:\.(.+))?)?$)");
  static const RE2 kNoForm(
      "form_(?:id|url|action|title|class|name|method|errors?|data|type|label|text)");
  static const std::set<std::string_view> kWhole = {"as_p",   "as_table",       "as_ul",
                                                    "as_div", "visible_fields", "render"};
  FormPath path;
  if (!Contains(dotted, "orm") ||
      !RE2::PartialMatch(dotted, kPath, &path.variable, &path.field, &path.rest) ||
      RE2::FullMatch(path.variable, kNoForm)) {
    return {};
  }
  if (kWhole.contains(path.field)) path.field.clear();
  return path;
}

/// What every form has besides its fields.
bool IsMemberOfAnyForm(std::string_view name) {
  static const std::set<std::string_view> kMembers = {
      "errors",     "non_field_errors", "media",        "instance", "hidden_fields", "hidden_tag",
      "csrf_token", "initial",          "data",         "fields",   "is_bound",      "is_multipart",
      "prefix",     "management_form",  "cleaned_data", "helper",   "vars",          "_token",
      "meta"};
  return kMembers.contains(name);
}

class FormObjectRenderer {
 public:
  FormObjectRenderer(PageRenderer& renderer, const HelperCall& call)
      : renderer_(renderer), call_(call) {}

  /// The class of the variable, or null.
  const FormClass* ClassOf(const std::string& variable) {
    const auto [entry, is_new] = renderer_.form_classes().try_emplace(variable);
    if (is_new) {
      const RE2 member(R"(\b)" + RE2::QuoteMeta(variable) + R"(\.(\w+))");
      std::vector<std::string> used;
      for (const TemplateUse* use = call_.scope.use; use != nullptr && used.empty();
           use = use->caller) {
        re2::StringPiece rest(use->source->text);
        for (std::string name; RE2::FindAndConsume(&rest, member, &name);) {
          if (!IsMemberOfAnyForm(name) && !SplitFormPath("form." + name).field.empty())
            used.push_back(name);
        }
      }
      entry->second = renderer_.site()->form_classes().Identify(variable, renderer_.route(), used);
    }
    return entry->second ? &*entry->second : nullptr;
  }

  /// `options` are the keywords of the call that shows it.
  void AddField(const Datum& shown, const Datum& options) {
    const FormPath path = SplitFormPath(shown.text);
    const FormClass* type = ClassOf(path.variable);
    const ClassField* known = type != nullptr ? type->Find(path.field) : nullptr;
    ClassField field = known != nullptr ? *known : ClassField{path.field};
    if (known == nullptr && Contains(field.name, "password")) field.type = "password";
    if (known == nullptr && (field.name == "submit" || field.name == "save")) field.type = "submit";
    if (IsMemberOfAnyForm(field.name) ||
        !renderer_.form().shown.insert(path.variable + "." + field.name).second)
      return;

    Piece& control = call_.Add(field.type == "textarea"                             ? "textarea"
                               : field.type == "select" || field.type == "multiple" ? "select"
                                                                                    : "input");
    control.decided_at = std::min(
        shown.passed_at, renderer_.DepthOfOwnUse(*call_.scope.use, path.variable == "form"));
    if (control.IsTag("input")) control.Set("type", field.type);
    if (field.type == "multiple") control.Set("multiple", "");
    control.Set("name", field.name);
    // Symfony puts the form's name around the field's.
    if (renderer_.site()->app().folder().stack == "symfony")
      control.Set(note::kSelector, "[name$=\"[" + field.name + "]\"]");
    if (field.is_required) control.Set("required", "");
    for (const auto& [attribute, value] : field.limits) control.Set(attribute, value);
    const auto label = renderer_.form().labels.find(field.name);
    control.Set(field.type == "submit" ? "value" : "label",
                label != renderer_.form().labels.end()
                    ? label->second
                    : TextDatum(field.label.empty() ? LabelOfFieldName(field.name) : field.label));
    control.Set(
        "id", renderer_.site()->app().folder().stack == "django" ? "id_" + field.name : field.name);
    SetOptions(control, options);
    AddChoices(control, field);
  }

  void AddAllFields(const Datum& form) {
    const FormPath path = SplitFormPath(form.text);
    const FormClass* type = ClassOf(path.variable);
    for (const ClassField& field :
         type != nullptr ? std::span(type->fields) : std::span<const ClassField>()) {
      AddField({.text = path.variable + "." + field.name, .passed_at = form.passed_at}, {});
    }
  }

  /// For helpers that write the form's tag as well.
  void AddWholeForm(const Datum& form, const Datum& options) {
    Piece& element = call_.Add("form");
    element.Set("method", "post");
    SetOptions(element, options);
    const PageRenderer::FormState outer = std::exchange(renderer_.form(), {true});
    if (call_.content != nullptr)
      renderer_.RenderNodes(*call_.content, call_.scope, element.children);
    const HelperCall inside{call_.directive, call_.span, nullptr, call_.scope, element.children};
    FormObjectRenderer(renderer_, inside).AddAllFields(form);
    renderer_.form() = outer;
  }

 private:
  /// A group of radio buttons is one choice among its values, as a select is.
  static void AddChoices(Piece& control, const ClassField& field) {
    if (field.type == "radio") control.name = "select";
    for (const std::string& choice :
         control.IsTag("select") ? field.choices : std::vector<std::string>()) {
      control.children.push_back({.use = control.use, .span = control.span, .name = "option"});
      control.children.back().Set("value", choice);
    }
  }

  PageRenderer& renderer_;
  const HelperCall& call_;
};

/// The field or form among what a call is made on or given.
Datum FormArgumentOf(PageRenderer& renderer, const HelperCall& call) {
  const Term& term = call.term();
  Datum shown = renderer.Evaluate(term, call.scope);
  if (term.Is(Term::Kind::kCall) && term.receiver() && SplitFormPath(shown.text).field.empty() &&
      NamesFormObject(shown.text) && term.text != "crispy" && !term.text.starts_with("as_") &&
      !Contains(term.text, "bootstrap")) {
    shown.text += "." + term.text;  // form.title(size=20)
  }
  for (const Term& argument : term.arguments()) {
    if (!NamesFormObject(shown.text)) shown = renderer.Evaluate(argument, call.scope);
  }
  return shown.Is(Datum::Kind::kUnknown) && NamesFormObject(shown.text) ? shown : Datum();
}

}  // namespace

bool NamesFormObject(std::string_view dotted) { return !SplitFormPath(dotted).variable.empty(); }

std::optional<Datum> AttributeOfFormField(const Datum& member) {
  const FormPath path = SplitFormPath(member.text);
  if (path.rest == "id_for_label" || path.rest == "auto_id") return TextDatum("id_" + path.field);
  if (path.rest == "html_name" || path.rest == "name") return TextDatum(path.field);
  return std::nullopt;
}

bool RenderFormObject(PageRenderer& renderer, const HelperCall& call) {
  static const RE2 kBesideField(
      "(?i)label|help|error|hint|widget_type|length|^url|^(?:block)?trans");
  static const RE2 kWritesTag("crispy|quick_form|render_form|form|form_start");
  static const std::set<std::string_view> kShowing = {"", "as_widget", "as_field_group", "as_text",
                                                      "as_textarea"};
  const Term& term = call.term();
  const Datum shown = FormArgumentOf(renderer, call);
  const FormPath path = SplitFormPath(shown.text);
  if (path.variable.empty() || !kShowing.contains(path.rest)) return false;
  Datum options{Datum::Kind::kMap};
  for (const Term& argument : term.arguments()) {
    if (argument.Is(Term::Kind::kList)) options = renderer.Evaluate(argument, call.scope);
    if (!argument.key.empty())
      options.entries.emplace_back(renderer.Evaluate(argument, call.scope)).key = argument.key;
  }
  FormObjectRenderer objects(renderer, call);
  if (term.Is(Term::Kind::kCall) && term.text != path.field &&
      RE2::PartialMatch(term.text, kBesideField)) {
    const Datum label = renderer.Evaluate(term.At(1), call.scope);
    if (Contains(term.text, "label") && label.IsWords()) renderer.form().labels[path.field] = label;
    return false;
  }
  if (!path.field.empty()) {
    objects.AddField(shown, options);
  } else if (!renderer.form().is_open && !term.receiver().Is(Term::Kind::kMember) &&
             RE2::FullMatch(term.text, kWritesTag) && term.At(0)) {
    objects.AddWholeForm(shown, options);
    return true;
  } else {
    objects.AddAllFields(shown);
  }
  return call.content == nullptr;
}

bool RenderLoopOverForm(PageRenderer& renderer, const HelperCall& call, const Datum& list) {
  const FormPath path = SplitFormPath(list.Is(Datum::Kind::kUnknown) ? list.text : "");
  if (&renderer.site()->dialect() != &JinjaDialect() || path.variable.empty() ||
      !path.rest.empty() || IsMemberOfAnyForm(path.field) || call.directive.names.size() != 1) {
    return false;
  }
  FormObjectRenderer objects(renderer, call);
  const FormClass* type = objects.ClassOf(path.variable);
  if (!path.field.empty()) {
    // Over the choices of one field.
    if (type == nullptr || type->Find(path.field) == nullptr) return false;
    objects.AddField(list, {});
    return true;
  }
  if (type == nullptr) return false;
  for (const ClassField& field : type->fields) {
    TemplateScope& inner = renderer.Inside(call.scope);
    inner.variables[call.directive.names.front()] = {.text = path.variable + "." + field.name,
                                                     .passed_at = list.passed_at};
    renderer.RenderNodes(*call.content, inner, call.out);
  }
  return true;
}

}  // namespace toolsweep
