#include "worker/syntax/languages/angular/attributes.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <utility>

#include "support/text.h"
#include "worker/syntax/element_hints.h"
#include "worker/syntax/languages/angular/widgets.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

constexpr std::string_view kAngularModels = "formControlName formControl ngModel formField field";

/// Each name on the right stands for those on the left.
constexpr std::pair<std::string_view, std::string_view> kAngularRespellings[] = {
    {"matTooltip pTooltip ngbTooltip nzTooltipTitle nz-tooltip nbTooltip", "tooltip"},
    {"ariaLabel", "aria-label"},
    {"maxlength", "maxLength"},
    {"minlength", "minLength"},
    {"class", "className"},
    {"ngValue nzValue", "value"},
    {"nzPlaceHolder", "placeholder"},
    {"header nzTitle", "title"},
    {"nzVisible", "visible"},
    {"inputId", "id"},
};

/// How the inputs of libraries report a new value.
constexpr std::string_view kAngularChanges =
    "ngModelChange selectionChange valueChange dateChange dateInput ionChange ionInput "
    "checkedChange nzCheckedChange selectedChange optionSelected onModelChange";

/// Events of the DOM that BindingsOfElement knows, or that no person causes on purpose.
bool IsOrdinaryDomEvent(std::string_view event) {
  static const RE2 kEvents(
      R"((?:key|mouse|pointer|touch|drag|animation|transition|composition|focus|scroll|load)\w*|)"
      R"(click|dblclick|change|input|submit|reset|blur|drop|paste|copy|cut|wheel|error|resize|)"
      R"(contextmenu|select|search|toggle|close|cancel|play|pause|ended|timeupdate)");
  return RE2::FullMatch(event, kEvents);
}

class AngularAttributeLowering {
 public:
  AngularAttributeLowering(AngularCode& code, const AngularElement& element)
      : code_(code),
        builder_(code.builder()),
        element_(element),
        node_(element.node),
        is_host_(element.tag.empty() || element.tag.front() > 'Z'),
        is_control_(IsAngularFormControl(builder_, node_)) {}

  void Append() {
    for (const MarkupAttribute& attribute : node_.attributes) {
      const std::string_view name = builder_.Slice(attribute.name);
      if (name.starts_with('(') && attribute.value) AppendEvent(attribute);
      if (name.starts_with('#') && element_.tag != "form") AppendReference(attribute);
      const bool is_model = is_control_ && IsAmong(BareAttributeName(name), kAngularModels);
      if (name.find_first_of("(#*") != 0 && !is_model) AppendProperty(attribute);
    }
    if (is_control_) AppendModel(*FindAngularAttribute(builder_, node_, kAngularModels));
    if (const auto* close =
            FindAngularAttribute(builder_, node_, "mat-dialog-close matDialogClose"))
      AppendDialogClose(*close);
  }

 private:
  void Attribute(Span span, std::string_view name, const Part& value) {
    AppendNode(builder_, Syntax::kAttribute, span, name, value);
  }

  void Constant(Span span, std::string_view name, std::string value) {
    AppendStringAttribute(builder_, span, name, builder_.Keep(std::move(value)));
  }

  void Handler(Span span, std::string_view name, const Part& statements,
               const EventModifiers& modifiers = {}) {
    Attribute(span, name, [&] { AppendHandler(builder_, span, modifiers, statements); });
  }

  bool IsBound(const MarkupAttribute& attribute) const {
    return builder_.Slice(attribute.name).starts_with('[');
  }

  void Value(const MarkupAttribute& attribute) {
    if (!attribute.value) return;
    IsBound(attribute) ? code_.Expression(*attribute.value) : code_.Text(*attribute.value);
  }

  /// Empty for an event that tells nothing about what a person does.
  std::string NameOfEvent(std::string_view event) const {
    if (event == "ngSubmit") return "onSubmit";
    // Leaving a search box, and asking for the suggestions of an input.
    if (IsAmong(event, "ionCancel ionClear completeMethod")) return "";
    if (IsAmong(event, kAngularChanges) && (!element_.is_own || event == "ngModelChange"))
      return "onChange";
    if (!is_host_ || IsOrdinaryDomEvent(event)) return AngularOutputAttribute(event);
    // The output of a directive.
    if (Contains(event, "Drop")) return "onDrop";
    if (element_.tag == "button" || element_.tag == "a")
      return Contains(AsciiLower(event), "cancel") ? "" : "onClick";
    return Contains(event, "Change") || Contains(event, "Select") ? "onChange" : "";
  }

  void AppendEvent(const MarkupAttribute& attribute) {
    const std::string_view written = BareAttributeName(builder_.Slice(attribute.name));
    const std::string_view event = written.substr(0, written.find('.'));
    if (Contains(event, ":") || event.starts_with('@') || IsAmong(event, element_.taken_events))
      return;
    std::string name = NameOfEvent(event);
    EventModifiers modifiers{.prevents_default = name == "onSubmit"};
    if (event != written && event.starts_with("key")) {
      modifiers.key = builder_.Keep(ComponentName(written.substr(event.size())));
      // Escape cancels, and a shortcut repeats what a visible control does.
      if (modifiers.key != "Enter") return;
    }
    if (name.empty()) return;
    Handler(
        attribute.span, builder_.Keep(std::move(name)),
        [&] { AppendAngularReaction(code_, attribute); }, modifiers);
  }

  void AppendReference(const MarkupAttribute& attribute) {
    Attribute(attribute.span, "ref", [&] {
      builder_.Leaf(Syntax::kIdentifier, attribute.span, builder_.Slice(attribute.name).substr(1));
    });
  }

  void AppendProperty(const MarkupAttribute& attribute) {
    const std::string_view written = builder_.Slice(attribute.name);
    std::string_view name = BareAttributeName(written);
    const bool is_looks = Contains(name, ".") || name.starts_with('@') ||
                          name.starts_with("i18n") || IsAmong(name, "ngClass ngStyle style");
    const bool is_overruled =
        name == "name" && (element_.tag.ends_with("Icon") ||
                           FindAngularAttribute(builder_, node_, "formControlName") != nullptr);
    if (is_looks || is_overruled) return;
    if (name == "type" && element_.form.is_inert && attribute.value &&
        builder_.Slice(*attribute.value) == "submit") {
      return Constant(attribute.span, name, "button");
    }
    if (written.starts_with("[(") && attribute.value &&
        !IsAmong(fmt::format("{}Change", name), element_.taken_events)) {
      Handler(attribute.span, builder_.Keep(NameOfEvent(fmt::format("{}Change", name))),
              [&] { AppendAngularReaction(code_, attribute); });
    }
    for (const auto& [spellings, known] : kAngularRespellings) {
      if (IsAmong(name, spellings) && (!element_.is_own || name == "class")) name = known;
    }
    const bool is_flag = !attribute.value || (attribute.value->size() == 0 && name != "value");
    Attribute(attribute.span, name, [&] {
      if (!is_flag) Value(attribute);
    });
  }

  /// `value={model}`, and a handler that changes the model.
  void AppendModel(const MarkupAttribute& model) {
    const std::string_view written = builder_.Slice(model.name);
    const std::string_view name = BareAttributeName(written);
    if (name == "formControlName") return AppendNamedControl(model);
    if (const std::string_view own = AngularAttributeText(builder_, node_, "name"); !is_host_)
      AppendFieldHint("name", own);
    if (!model.value || !IsBound(model)) return;
    const bool is_choice = AngularAttributeText(builder_, node_, "type") == "radio";
    Attribute(model.span, is_choice ? "checked" : "value", [&] { Value(model); });
    if (written.starts_with("[(") || name != "ngModel")
      Handler(model.span, "onChange", [&] { AppendAngularReaction(code_, model); });
  }

  void AppendNamedControl(const MarkupAttribute& model) {
    if (!model.value) return;
    const AngularFormScope& form = element_.form;
    const std::string_view name = Trim(builder_.Slice(*model.value));
    const bool is_constant = !IsBound(model) && !Contains(name, "{{");
    if (!is_constant) return Attribute(model.span, "name", [&] { Value(model); });
    const std::string_view path = builder_.Keep(form.prefix + std::string(name));
    Constant(model.span, "name", std::string(path));
    AppendFieldHint("formcontrolname", name);
    if (!form.group) return;
    const bool is_choice = AngularAttributeText(builder_, node_, "type") == "radio";
    Attribute(model.span, is_choice ? "checked" : "value", [&] { code_.Expression(*form.group); });
    Handler(model.span, "onChange", [&] {
      AppendEventAssignment(builder_, model.span,
                            [&] { AppendControl(model.span, Split(path, '.')); });
    });
  }

  /// `form.controls.address.street`
  void AppendControl(Span span, std::vector<std::string_view> path) {
    const bool is_start = path.empty();
    const std::string_view name = is_start ? "controls" : path.back();
    if (!is_start) path.pop_back();
    AppendNode(builder_, Syntax::kMember, span, name, [&] {
      is_start ? code_.Expression(*element_.form.group) : AppendControl(span, std::move(path));
    });
  }

  void AppendFieldHint(std::string_view attribute, std::string_view value) {
    static const RE2 kPlain(R"([\w.$-]+)");
    const MarkupAttribute* written = FindAngularAttribute(builder_, node_, attribute);
    if (RE2::FullMatch(value, kPlain) && (written == nullptr || !IsBound(*written)))
      Constant(node_.head, kFieldHint, fmt::format(R"([{}="{}"])", attribute, value));
  }

  void AppendDialogClose(const MarkupAttribute& close) {
    Handler(close.span, "onClick", [&] {
      AppendCall(builder_, close.span, {"$ng", "closeDialog"}, [&] {
        AppendPath(builder_, close.span, {"this"});
        Value(close);
      });
    });
  }

  AngularCode& code_;
  TreeBuilder& builder_;
  const AngularElement& element_;
  const MarkupNode& node_;
  bool is_host_;
  bool is_control_;
};

}  // namespace

void AppendAngularAttributes(AngularCode& code, const AngularElement& element) {
  AngularAttributeLowering(code, element).Append();
}

void AppendAngularReaction(AngularCode& code, const MarkupAttribute& attribute) {
  TreeBuilder& builder = code.builder();
  if (!attribute.value) return;
  if (builder.Slice(attribute.name).starts_with('(')) return code.Statements(*attribute.value);
  AppendEventAssignment(builder, attribute.span, [&] { code.Expression(*attribute.value); });
}

std::string AngularOutputAttribute(std::string_view output) {
  const bool is_spelt = output.starts_with("on") && output.size() > 2 && output[2] <= 'Z';
  return is_spelt ? std::string(output) : EventAttributeName(output);
}

bool IsAngularFormControl(const TreeBuilder& builder, const MarkupNode& element) {
  const MarkupAttribute* model = FindAngularAttribute(builder, element, kAngularModels);
  // Tables call their columns `field` too.
  return model != nullptr && (BareAttributeName(builder.Slice(model->name)) != "field" ||
                              IsAmong(builder.Slice(element.head), "input select textarea"));
}

}  // namespace toolsweep
