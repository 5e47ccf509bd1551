#include "worker/inventory/elements/submitters.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

bool OnlyLeavesForm(Node button) {
  static const NameSet kLeaving = "cancel back close discard no";
  const Node content =
      button.text() == "input" ? AttributeOf(button, "value").first() : button.last();
  const Words words =
      SplitWords(content.Is(Syntax::kCall) ? content.last().text() : content.text());
  return (words.size() == 1 || content.Is(Syntax::kCall)) && !words.empty() &&
         kLeaving.Has(words.back());
}

bool IsSubmitButton(Context& context, const Placed& placed, bool is_inside) {
  const Node element = placed.element;
  const std::string_view type = ConstantProp(context, placed, "type");
  if (type == "submit" || element.text().ends_with("SubmitButton")) return true;
  const bool is_button = element.text() == "button" || element.text() == "Button";
  return is_button && !AttributeOf(element, "href") && type.empty() &&
         BindingsOfElement(element).front().handlers.empty() &&
         (!is_inside ||
          (TagNoun(element.parent()) != "close" && TagNoun(element.parent()) != "trigger"));
}

}  // namespace

bool IsNativeSubmitter(Node node) {
  const std::string_view type = AttributeOf(node, "type").first().text();
  return node.Is(Syntax::kElement) &&
         ((node.text() == "button" && type.empty()) || (IsHost(node) && type == "submit"));
}

Node AttributeInAnyCase(Node element, std::string_view name) {
  const Node attribute = AttributeOf(element, name);
  return attribute ? attribute : AttributeOf(element, AsciiLower(name));
}

Node FormOfSubmitter(Node button) {
  const Node id = AttributeOf(button, "form").first();
  for (Node node : id.Is(Syntax::kString) ? button.file().root().subtree() : Node().subtree()) {
    if (node.Is(Syntax::kElement) && AttributeOf(node, "id").first().text() == id.text())
      return node;
  }
  return FormAround(button);
}

bool RepeatsInForm(Node button, Node form) {
  Node node = button;
  while (node && node != form && !MapCallOf(node)) node = node.parent();
  return node && !node.Contains(form);
}

bool IsHiddenByMarkup(Node element) {
  static const NameSet kHiding = "d-none hidden hide is-hidden";
  const std::vector<std::string_view> classes =
      Split(AttributeOf(element, "class").first().text(), ' ');
  // "hidden md:block" shows it on wide screens.
  const auto shows = [](std::string_view name) {
    return Contains(name, ":") || name.starts_with("d-md") || name.starts_with("d-lg") ||
           name.starts_with("d-sm");
  };
  return AttributeOf(element, "hidden") ||
         (std::ranges::any_of(classes, [](std::string_view name) { return kHiding.Has(name); }) &&
          std::ranges::none_of(classes, shows));
}

Node MainSubmitterOf(Node form) {
  Node implicit;
  for (Node node : form.subtree()) {
    if (!IsNativeSubmitter(node) || RepeatsInForm(node, form) || OnlyLeavesForm(node) ||
        (AttributeOf(node, "name") && IsHiddenByMarkup(node))) {
      continue;
    }
    if (AttributeOf(node, "type")) return node;
    if (!implicit) implicit = node;
  }
  return implicit;
}

bool IsOnlySentByItsButtons(Node form) {
  for (Node node : MainSubmitterOf(form) ? Node().subtree() : form.subtree()) {
    if (IsNativeSubmitter(node) && RepeatsInForm(node, form)) return true;
  }
  return false;
}

bool SubmitsItsOwnWay(Node button) {
  if (!IsNativeSubmitter(button)) return false;
  const Node form = FormOfSubmitter(button);
  const Node address = AttributeInAnyCase(button, "formAction");
  const bool is_sent =
      AttributeOf(form, "method") || AttributeOf(form, "action").first().Is(Syntax::kString);
  const bool has_meaning = AttributeOf(button, "name") ||
                           AttributeInAnyCase(button, "formMethod") ||
                           address.first().Is(Syntax::kString) ||
                           (address && button.file().is_html()) || RepeatsInForm(button, form);
  return is_sent && has_meaning && !OnlyLeavesForm(button) && button != MainSubmitterOf(form);
}

bool SaysItSubmits(Node button) {
  return AttributeOf(button, "type") || button.text().ends_with("SubmitButton");
}

std::vector<Placed> SubmitButtonsOf(Context& context, const Control& control) {
  std::vector<Placed> buttons;
  for (const Placed& hop : control.path) {
    const std::string_view id = AttributeOf(hop.element, "id").first().source();
    const Node component = ComponentAround(hop.element);
    for (Node node : (component ? component : hop.element.file().root()).subtree()) {
      if (!node.Is(Syntax::kElement)) continue;
      const bool is_inside = hop.element.Contains(node);
      const bool is_tied = !id.empty() && AttributeOf(node, "form").first().source() == id;
      if ((is_inside || is_tied) && IsSubmitButton(context, {node, hop.frame}, is_inside)) {
        buttons.push_back({node, hop.frame});
      }
    }
  }
  // A button that says it submits comes before one that only may.
  std::stable_partition(buttons.begin(), buttons.end(),
                        [](const Placed& button) { return SaysItSubmits(button.element); });
  const Node main = control.path.empty() ? Node() : MainSubmitterOf(control.path.front().element);
  if (main && main.file().is_html()) {
    std::stable_partition(buttons.begin(), buttons.end(),
                          [&](const Placed& button) { return button.element == main; });
  }
  return buttons;
}

}  // namespace toolsweep
