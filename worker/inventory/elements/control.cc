#include "worker/inventory/elements/control.h"

#include <algorithm>
#include <optional>

#include "support/text.h"
#include "worker/inventory/effects/tracer.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxHops = 6;
constexpr int kMaxComponents = 12;

bool WaitsForEnter(Context& context, const std::vector<Operand>& handlers) {
  for (const Operand& handler : handlers) {
    const Value* function = OptionOf(context.evaluator().Evaluate(handler), Value::Kind::kFunction);
    for (Node node : (function != nullptr ? function->node : handler.node).subtree()) {
      if (node.text() == "13" || Contains(AsciiLower(node.text()), "enter")) return true;
    }
  }
  return false;
}

/// How the last element of the path is operated.
Commit CommitOf(Context& context, const Control& control, const Binding& binding) {
  const Node element = control.path.back().element;
  const std::string_view event = binding.event;
  if (event == "onSubmit" || event == "action" || event == "onFinish") {
    return element.text() == "form" || !IsHost(element) ? Commit::kSubmit : Commit::kOther;
  }
  if (control.is_toggle) return Commit::kClick;
  const bool is_input = std::any_of(control.path.begin(), control.path.end(),
                                    [](const Placed& hop) { return IsInputElement(hop.element); });
  if (event.starts_with("onKey") && WaitsForEnter(context, binding.handlers)) {
    return is_input ? Commit::kEnter : Commit::kOther;
  }
  if (is_input && event == "onClick" && AttributeOf(element, "onChange")) return Commit::kChange;
  if (event == "onClick" || event == "onPress" || event == "formAction") return Commit::kClick;
  if ((event == "onSelect" || event == "onAction") && TagNoun(element) == "item")
    return Commit::kClick;
  static const NameSet kChanges = "onChange onInput onValueChange onKeyUp onKeyDown onKeyPress";
  return is_input && kChanges.Has(event) ? Commit::kChange : Commit::kOther;
}

bool Mentions(Node component, std::string_view name) { return Contains(component.source(), name); }

struct Hop {
  Placed placed;
  Binding binding;
};

/// Inside the component that `outer` renders: the bindings that call its prop `event`, or failing
/// those the element that gets the prop in a spread.
std::vector<Hop> NextHops(Context& context, const Hop& outer, const Rendering& rendering,
                          bool& acts_itself) {
  std::vector<Hop> hops;
  const std::string_view event = outer.binding.event;
  const bool is_named = Mentions(rendering.component, event);
  for (Node node : is_named ? rendering.component.subtree() : Node().subtree()) {
    for (const Binding& binding :
         node.Is(Syntax::kElement) ? BindingsOfElement(node) : std::vector<Binding>()) {
      Trace trace;
      for (const Operand& handler : binding.handlers) trace.Append(TraceHandler(context, handler));
      if (std::find(trace.forwards.begin(), trace.forwards.end(), event) == trace.forwards.end())
        continue;
      if (trace.IsSignificant()) {
        acts_itself = true;
      } else {
        hops.push_back({{node, rendering.frame}, binding});
      }
    }
  }
  for (Node node : hops.empty() ? rendering.component.subtree() : Node().subtree()) {
    const Placed inner{node, rendering.frame};
    if (node.Is(Syntax::kElement) && Spreads(context, inner, outer.placed.element, event)) {
      hops.push_back({inner, outer.binding});
    }
  }
  return hops;
}

Control Descend(Context& context, Control control, const Hop& hop, int& budget) {
  control.path.push_back(hop.placed);
  control.is_toggle = control.is_toggle || IsToggleElement(context, hop.placed);
  const std::optional<Rendering> rendering = RenderingOf(context, hop.placed);
  if (!rendering) {
    control.commit = CommitOf(context, control, hop.binding);
    return control;
  }
  if (control.path.size() == kMaxHops || --budget < 0) return control;
  bool acts_itself = false;
  const std::vector<Hop> hops = NextHops(context, hop, *rendering, acts_itself);
  control.only_notifies = acts_itself && hops.empty();
  if (hops.empty()) return control;

  const bool passes_label_on = control.labelled + 1 == control.path.size() &&
                               hop.binding.event != "onClick" && hop.binding.event != "onPress" &&
                               !control.is_toggle && !IsInputElement(hop.placed.element);
  if (passes_label_on) ++control.labelled;
  std::optional<Control> best;
  for (const Hop& next : hops) {
    Control found = Descend(context, control, next, budget);
    if (!best || found.commit < best->commit) best = std::move(found);
  }
  return *best;
}

}  // namespace

bool IsInputElement(Node element) {
  static const NameSet kHosts = "input select textarea";
  static const NameSet kComponents =
      "*Input *Input* *Textarea *TextArea *Field *Select *Combobox *ComboBox *Autocomplete *Picker "
      "*Checkbox *Switch *RadioGroup *Radio *Slider *Dropdown *Editor *SearchBar *SearchBox "
      "Select.Root RadioGroup.Root Switch.Root Checkbox.Root";
  static const NameSet kParts =
      "*Label *Addon *Group *Wrapper *Adornment *Icon *Slot *Separator *Provider *Container";
  if (IsHost(element)) return kHosts.Has(element.text());
  const std::string_view tag = element.text();
  return kComponents.Has(tag) && (!kParts.Has(tag) || tag.ends_with("RadioGroup"));
}

bool IsToggleElement(Context& context, const Placed& placed) {
  static const NameSet kToggles = "checkbox switch toggle";
  const Node element = placed.element;
  if (element.text() == "input") return ConstantProp(context, placed, "type") == "checkbox";
  if (IsHost(element)) return AttributeOf(element, "role").first().text() == "switch";
  return kToggles.Has(TagNoun(element)) || AttributeOf(element, "onCheckedChange") ||
         AttributeOf(element, "type").first().text() == "checkbox";
}

Control FindControl(Context& context, const Binding& binding) {
  if (binding.kind != Binding::Kind::kElement) return {.commit = Commit::kClick};
  int budget = kMaxComponents;
  return Descend(context, {}, {{binding.node}, binding}, budget);
}

}  // namespace toolsweep
