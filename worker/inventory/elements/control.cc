#include "worker/inventory/elements/control.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "support/text.h"
#include "worker/inventory/blank_text.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/form_actions.h"
#include "worker/inventory/elements/native_form.h"
#include "worker/inventory/elements/widget_parts.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxHops = 8;
constexpr int kMaxComponents = 40;
constexpr std::size_t kMaxOtherControls = 11;

bool WaitsForEnter(Context& context, const std::vector<Operand>& handlers) {
  for (const Operand& handler : handlers) {
    const Value* function = OptionOf(context.evaluator().Evaluate(handler), Value::Kind::kFunction);
    for (Node node : (function != nullptr ? function->node : handler.node).subtree()) {
      if (node.text() == "13" || Contains(AsciiLower(node.text()), "enter")) return true;
    }
  }
  return false;
}

/// A widget whose keys only move about in its options.
bool IsChooser(Node element) {
  static const NameSet kChoosers = "Combobox Listbox Select select Select.Root";
  return kChoosers.Has(element.text());
}

/// How the last element of the path is operated.
Commit CommitOf(Context& context, const Control& control, const Binding& binding) {
  const Node element = control.path.back().element;
  const std::string_view event = binding.event;
  if (event == "onSubmit" || event == "action" || event == "onFinish") {
    return element.text() == "form" || !IsHost(element) ? Commit::kSubmit : Commit::kOther;
  }
  if (control.is_toggle) return Commit::kClick;
  if (IsChooser(element) && event.starts_with("onKey")) return Commit::kChange;
  const bool is_input = std::any_of(control.path.begin(), control.path.end(),
                                    [](const Placed& hop) { return IsInputElement(hop.element); });
  if (event.starts_with("onKey") && WaitsForEnter(context, binding.handlers)) {
    return is_input ? Commit::kEnter : Commit::kOther;
  }
  if (is_input && event == "onClick" && AttributeOf(element, "onChange")) return Commit::kChange;
  static const NameSet kPresses = "onClick onPress formAction onMouseDown onPointerDown";
  if (kPresses.Has(event) || !control.buttons.empty()) return Commit::kClick;
  if ((event == "onSelect" || event == "onAction") && TagNoun(element) == "item")
    return Commit::kClick;
  static const NameSet kChanges =
      "onChange onInput onValueChange onKeyUp onKeyDown onKeyPress onBlur";
  return is_input && kChanges.Has(event) ? Commit::kChange : Commit::kOther;
}

/// A lowered component has names that its source does not spell.
bool Mentions(Node component, std::string_view name) {
  for (Node node : component.subtree()) {
    // A template that declares `this` leaves the calling of props to its class.
    if (node.text() == name || (node.Is(Syntax::kIdentifier) && node.text() == "this")) return true;
  }
  return false;
}

struct Hop {
  Placed placed;
  Binding binding;
  std::string_view also_causes;
};

/// A callback besides the one we follow, to which `outer` gives an effect of its own.
std::string_view OtherCause(Context& context, const Hop& outer, const Binding& inner,
                            const Trace& trace) {
  const bool takes_text = IsInputElement(inner.node) && inner.event != "onClick" &&
                          !IsToggleElement(context, {inner.node});
  for (const std::string_view name : trace.forwards) {
    if (takes_text && IsCalledOnlyForBlankText(trace, name)) continue;
    const Node handler = AttributeOf(outer.placed.element, name).first();
    const std::vector<Operand>& own = outer.binding.handlers;
    const auto is_it = [&](const Operand& operand) { return operand.node == handler; };
    if (handler && name != outer.binding.event && !IsLifecycle(name) &&
        std::none_of(own.begin(), own.end(), is_it) && TraceHandler(context, {handler}).Changes()) {
      return name;
    }
  }
  return {};
}

/// By a spread of the props, or of an object that the handler was put into.
bool GetsInSpread(Context& context, const Placed& inner, const Hop& outer) {
  const std::string_view event = outer.binding.event;
  if (Spreads(context, inner, outer.placed.element, event)) return true;
  const auto spread = [&] {
    for (Node attribute : inner.element.children()) {
      if (attribute.Is(Syntax::kSpread)) return true;
    }
    return false;
  };
  if (!spread()) return false;
  const Value* given = OptionOf(PropOf(context, outer.placed, event), Value::Kind::kFunction);
  const Value* got = OptionOf(PropOf(context, inner, event), Value::Kind::kFunction);
  return given != nullptr && got != nullptr && given->node == got->node;
}

bool CallsOneOf(const Binding& binding, const NameSet& methods) {
  for (const Operand& handler : binding.handlers) {
    for (Node node : handler.node.subtree()) {
      if (node.Is(Syntax::kMember) && methods.Has(node.text())) return true;
    }
  }
  return false;
}

/// The buttons in `scope` that call a table's `methods`, and the components that are given a table.
void AddTableHops(const Placed& scope, const Hop& outer, const NameSet& methods,
                  std::vector<Hop>& hops) {
  for (Node node : scope.element.subtree()) {
    if (!node.Is(Syntax::kElement) || node == scope.element) continue;
    if (AttributeOf(node, "table")) hops.push_back({{node, scope.frame}, outer.binding});
    for (const Binding& binding : BindingsOfElement(node)) {
      if (binding.event == "onClick" && CallsOneOf(binding, methods))
        hops.push_back({{node, scope.frame}, binding});
    }
  }
}

/// Inside the component that `outer` renders: the bindings that call its prop `event`, or failing
/// those the element that gets the prop in a spread.
std::vector<Hop> NextHops(Context& context, const Hop& outer, const Rendering& rendering,
                          bool& acts_itself) {
  std::vector<Hop> hops;
  const std::string_view event = outer.binding.event;
  const bool is_named = Mentions(rendering.component, event);
  for (Node node : is_named ? rendering.component.subtree() : Node().subtree()) {
    for (const Binding& binding : BindingsOfElement(node)) {
      Trace trace;
      Binding passing{.node = node};
      for (const Operand& handler : binding.handlers) {
        const Trace& own = TraceHandler(context, handler);
        trace.Append(own);
        if (std::find(own.forwards.begin(), own.forwards.end(), event) == own.forwards.end())
          continue;
        // The element's other events have nothing to do with this prop.
        if (passing.handlers.empty())
          passing.event =
              &handler == &binding.handlers.front() ? binding.event : handler.node.parent().text();
        passing.handlers.push_back(handler);
      }
      if (passing.handlers.empty()) continue;
      // A form that posts by itself tells its parent only afterwards.
      AddNativeSubmission(context, binding, trace);
      AddServerAction(context, binding, trace);
      if (trace.IsSignificant()) {
        acts_itself = true;
      } else {
        hops.push_back(
            {{node, rendering.frame}, passing, OtherCause(context, outer, passing, trace)});
      }
    }
  }
  for (Node node : hops.empty() ? rendering.component.subtree() : Node().subtree()) {
    const Placed inner{node, rendering.frame};
    // The element around a template hears the events of the DOM, and none of the component's own.
    const bool may_hear = !node.text().empty() || IsDomEvent(event);
    if (node.Is(Syntax::kElement) && may_hear && GetsInSpread(context, inner, outer)) {
      hops.push_back({inner, outer.binding});
    }
  }
  if (const NameSet* methods = hops.empty() ? TableMethodsCausing(event) : nullptr) {
    AddTableHops({rendering.component, rendering.frame}, outer, *methods, hops);
    AddTableHops(outer.placed, outer, *methods, hops);
  }
  return hops;
}

bool IsListed(const Placed& hop) {
  for (Node node = hop.element; node; node = node.parent()) {
    if (MapCallOf(node)) return true;
  }
  return false;
}

/// Of several controls for one handler, the lowest is the one to drive.
std::tuple<int, bool, Commit, bool> RankOfControl(const Control& control) {
  const ElementPath& path = control.path;
  const auto input = std::find_if(path.begin(), path.end() - 1,
                                  [](const Placed& hop) { return IsInputElement(hop.element); });
  int tier = control.commit == Commit::kOther ? 2 : 0;
  // A button in an input is one of its options, or else it only clears the value.
  if (control.IsPlainClick() && input != path.end() - 1)
    tier = std::any_of(input + 1, path.end(), IsListed) ? 1 : 3;
  return {tier, !control.also_causes.empty(), control.commit, control.is_toggle};
}

Control Descend(Context& context, Control control, const Hop& hop, int& budget) {
  control.path.push_back(hop.placed);
  if (control.also_causes.empty()) control.also_causes = hop.also_causes;
  control.is_toggle = control.is_toggle || IsToggleElement(context, hop.placed);
  const std::optional<Rendering> rendering = RenderingOf(context, hop.placed);
  if (!rendering) {
    control.is_toggle = control.is_toggle && !IsChooser(hop.placed.element);
    control.buttons = ButtonsOfWidget(hop.placed.element, hop.binding.event);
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
    if (!best || RankOfControl(found) < RankOfControl(*best)) {
      best = std::move(found);
    } else if (RankOfControl(found) == RankOfControl(*best) && found.buttons == best->buttons) {
      best->others.push_back(std::move(found.path));
      best->others.insert(best->others.end(), found.others.begin(), found.others.end());
      if (best->others.size() > kMaxOtherControls) best->others.resize(kMaxOtherControls);
    }
  }
  return *best;
}

}  // namespace

bool IsInputElement(Node element) {
  static const NameSet kHosts = "input select textarea";
  static const NameSet kComponents =
      "*Input *Input* *Textarea *TextArea *Field *Select *Listbox *Combobox *ComboBox "
      "*Autocomplete *Picker *Checkbox *Switch *RadioGroup *Radio *Slider *Dropdown *Editor "
      "*SearchBar *SearchBox Select.Root RadioGroup.Root Switch.Root Checkbox.Root";
  static const NameSet kParts =
      "*Label *Addon *Group *Wrapper *Adornment *Icon *Slot *Separator *Provider *Container";
  if (IsHost(element)) return kHosts.Has(element.text());
  // Whatever it is called, a component with a two-way binding of its value is one.
  if (AttributeOf(element, "modelValue") && AttributeOf(element, "value")) return true;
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
