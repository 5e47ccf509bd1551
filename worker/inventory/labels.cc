#include "worker/inventory/labels.h"

namespace toolsweep {

std::string LabelOfBinding(Context& context, const Binding& binding, Branches branches) {
  if (IsContainer(binding.node)) return {};
  if (binding.kind == Binding::Kind::kElement) {
    const bool is_control =
        IsHost(binding.node) ? binding.event == "onClick" : IsDomEvent(binding.event);
    const bool shows_text =
        is_control && binding.event != "onSubmit" && !IsInputElement(binding.node);
    return shows_text ? LabelOfControl(context, {binding.node}, branches)
                      : LabelOfInput(context, {binding.node});
  }
  if (binding.kind == Binding::Kind::kMenuItem) {
    const Node item = binding.node.parent();
    if (IsPropsOfCreatedElement(item)) return TextOf(context, item.next(), nullptr, branches);
    Node label;
    for (const char* key : {"name", "title", "label"}) {
      if (const Node entry = item.Find(Syntax::kProperty, key)) label = entry.last();
    }
    // name: ({t}) => t("Archive")
    return TextOf(context, label.Is(Syntax::kFunction) ? label.last() : label, nullptr, branches);
  }
  if (!binding.node.Is(Syntax::kCall)) return {};
  // const button = document.createElement("button"); button.textContent = "Remove";
  const Node variable = binding.node.parent().first();
  for (const char* property : {"textContent", "innerText", "title"}) {
    for (Node assignment : binding.node.file().AssignmentsTo(property)) {
      if (assignment.first().first().text() == variable.text() &&
          variable.Enclosing(Syntax::kFunction) == assignment.Enclosing(Syntax::kFunction)) {
        return TextOf(context, assignment.child(1), nullptr, branches);
      }
    }
  }
  return {};
}

std::string LabelOfAction(Context& context, const Action& action, Branches branches) {
  const Control& control = action.control;
  if (control.commit == Commit::kSubmit) {
    const bool has_button = !action.submit_buttons.empty();
    std::string label =
        has_button ? LabelOfControl(context, action.submit_buttons.front(), branches) : "";
    // A button that only notes which one was pressed leaves all the work to the form's handler.
    for (std::size_t at = 1; branches == Branches::kAll && at < action.submit_buttons.size();
         ++at) {
      const Placed& button = action.submit_buttons[at];
      const Node handler = AttributeOf(button.element, "onClick").first();
      if (handler && AttributeOf(button.element, "type") &&
          !TraceHandler(context, {handler}).IsSignificant())
        label += " " + LabelOfControl(context, button, branches);
    }
    return label;
  }
  if (control.path.empty() || IsContainer(action.binding.node))
    return LabelOfBinding(context, action.binding, branches);
  const bool is_input = control.is_toggle || control.IsLoneInput();
  for (const Placed& placed : {control.path[control.labelled], control.path.front()}) {
    std::string label = is_input ? LabelOfInput(context, placed) : "";
    if (label.empty() && (!is_input || control.is_toggle))
      label = LabelOfControl(context, placed, branches);
    if (!label.empty()) return label;
  }
  // <SettingRow label="Public sharing"><Switch /></SettingRow>
  const Node row = action.binding.node.parent();
  const bool is_alone = control.is_toggle && !IsHost(row) && ContentOf(row).size() == 1;
  return is_alone ? TextOfAttribute(context, {row}, "label title") : "";
}

std::string SettingsAtCallSites(Context& context, const Action& action) {
  static const NameSet kSettings = "url endpoint path method action operation intent";
  const Node component = ComponentAround(action.binding.node);
  const Effect* main = action.trace.Main();
  const bool is_spelled_out = main != nullptr && !main->method.empty() &&
                              main->path.starts_with('/') && !action.label.empty();
  std::string settings;
  if (is_spelled_out || !IsComponent(component)) return settings;
  for (Node site : context.CallSitesOf(component).elements) {
    for (Node attribute : site.children()) {
      if (attribute.Is(Syntax::kAttribute) && kSettings.Has(attribute.text()))
        settings += TextOf(context, attribute.first(), nullptr, Branches::kAll) + " ";
    }
    if (action.label.empty() && action.control.commit == Commit::kClick)
      settings += LabelOfControl(context, {site}, Branches::kAll) + " ";
  }
  return settings;
}

}  // namespace toolsweep
