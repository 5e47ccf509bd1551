#include "worker/inventory/tools/openers.h"

#include <algorithm>

#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/bindings.h"
#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxOpeners = 3;

/// <Drawer triggerButton={<Button />}>
Node TriggerInProps(Node container, Node inside) {
  static const NameSet kProps =
      "trigger triggerButton triggerElement customButton menuButton activator";
  for (Node attribute : container.children()) {
    if (attribute.Is(Syntax::kAttribute) && attribute != inside && kProps.Has(attribute.text()) &&
        attribute.first().Is(Syntax::kElement)) {
      return attribute.first();
    }
  }
  return {};
}

bool IsTrigger(Node element) {
  static const NameSet kTriggers =
      "*Trigger *MenuButton *Menu.Button *PopoverButton *Popover.Button Menu.Target summary";
  static const NameSet kNotOpeners = "tooltip hover select tabs tab sidebar context";
  return element.Is(Syntax::kElement) && kTriggers.Has(element.text()) &&
         !HasWord(element.text(), kNotOpeners);
}

/// <Menu><MenuTrigger /><MenuContent>...</MenuContent></Menu>
Node TriggerInContent(Node container, Node inside) {
  if (IsTrigger(inside)) return {};
  for (Node content : ContentOf(container)) {
    // The trigger may be shown on a condition.
    const Node candidate = content.Is(Syntax::kBinary) ? content.last() : content;
    if (content == inside || !IsTrigger(candidate)) continue;
    const bool lends_itself =
        AttributeOf(candidate, "asChild") && candidate.last().Is(Syntax::kElement);
    return lends_itself ? candidate.last() : candidate;
  }
  return {};
}

/// The tab whose value is that of the panel `container`.
Node TabOfPanel(Node container) {
  static const NameSet kPanels = "*TabsContent *Tabs.Content";
  const std::string_view value = AttributeOf(container, "value").first().source();
  for (Node node :
       kPanels.Has(container.text()) ? ComponentAround(container).subtree() : Node().subtree()) {
    if (node.Is(Syntax::kElement) && TagNoun(node) == "trigger" &&
        AttributeOf(node, "value").first().source() == value) {
      return node;
    }
  }
  return {};
}

/// A menu that renders its own button, and hands it the props that it does not use.
bool IsOwnTrigger(Context& context, Node container) {
  const std::string noun = TagNoun(container);
  if (noun != "menu" && noun != "dropdown" && noun != "popover") return false;
  const std::vector<Placed> path = FollowSpreads(context, {container}, "data-mcp");
  return path.size() > 1 && TagNoun(path[1].element) == "button";
}

/// The expression that has to be true for `inside` to be shown.
Node ConditionOf(Node container, Node inside) {
  static const NameSet kShowing = "open isOpen opened show visible";
  if (container.Is(Syntax::kElement)) {
    for (Node attribute : container.children()) {
      if (attribute.Is(Syntax::kAttribute) && kShowing.Has(attribute.text()))
        return attribute.first();
    }
  }
  const bool is_condition = container.Is(Syntax::kConditional) ||
                            (container.Is(Syntax::kBinary) && container.text() == "&&");
  return is_condition && inside == container.child(1) ? container.first() : Node();
}

struct Flag {
  /// A `useState` that starts out false, and the component in which to look for what sets it.
  const Value* state = nullptr;
  Node component;
};

Flag FlagOf(Context& context, Node condition) {
  Evaluator& evaluator = context.evaluator();
  while ((condition.Is(Syntax::kUnary) && condition.first().Is(Syntax::kUnary)))
    condition = condition.first().first();
  if (!condition.Is(Syntax::kIdentifier) && !condition.Is(Syntax::kMember)) return {};
  const Value* value = &evaluator.Evaluate(condition);
  Node component = ComponentAround(condition);
  if (value->Is(Value::Kind::kParameter)) {
    const Node site = context.SoleCallSite(value->owner);
    if (!site) return {};
    value = &evaluator.Rebase(*value, evaluator.PropsOf(site, nullptr));
    component = ComponentAround(site);
  }
  if (value->path != "useState().0") return {};
  const Value* state = LastCallIn(*value);
  return Truth(evaluator.At(state->operands, 0)) == false ? Flag{state, component} : Flag();
}

Node SetterOf(Context& context, const Flag& flag, Node container) {
  static const NameSet kClicks = "onClick onPress onSelect";
  const auto raises = [&](const Effect& effect) {
    return effect.state == flag.state && effect.value != nullptr && Truth(*effect.value) != false;
  };
  for (Node node : flag.component.subtree()) {
    if (!node.Is(Syntax::kElement) || (container.Is(Syntax::kElement) && container.Contains(node)))
      continue;
    for (const Binding& binding : BindingsOfElement(node)) {
      if (binding.handlers.empty() || !kClicks.Has(binding.event)) continue;
      const Trace trace = TraceHandler(context, binding.handlers.front(), Callbacks::kFollow);
      const bool is_safe = !trace.Changes() && trace.Find(Effect::Kind::kDoubtful) == nullptr;
      if (is_safe && std::any_of(trace.effects.begin(), trace.effects.end(), raises)) return node;
    }
  }
  return {};
}

/// The innermost opener of an element. `is_opener` is true if the element is itself one.
Node NextOpener(Context& context, Node element, bool is_opener, bool& complete) {
  const std::vector<Node> around = Surroundings(context, element);
  for (std::size_t at = is_opener ? 1 : 0; at < around.size(); ++at) {
    const Node container = around[at];
    const Node inside = at > 0 && around[at - 1].parent() == container ? around[at - 1] : Node();
    if (container.Is(Syntax::kElement)) {
      if (const Node trigger = TriggerInProps(container, inside)) return trigger;
      if (const Node trigger = inside ? TriggerInContent(container, inside) : Node())
        return trigger;
      if (const Node tab = TabOfPanel(container)) return tab;
      if (inside && IsOwnTrigger(context, container)) return container;
      // A dialog's own trigger is shown while the dialog is closed.
      if (IsTrigger(inside) || inside.Is(Syntax::kAttribute)) continue;
    }
    const Node condition = ConditionOf(container, inside);
    const Flag flag = FlagOf(context, condition);
    const Node setter = flag.state != nullptr ? SetterOf(context, flag, container) : Node();
    if (setter && setter != element) return setter;
    if (flag.state != nullptr ||
        (condition && !condition.Is(Syntax::kBoolean) && IsDialog(container))) {
      complete = false;
      return {};
    }
  }
  return {};
}

}  // namespace

Openers FindOpeners(Context& context, Node element) {
  Openers openers;
  std::vector<Node>& found = openers.elements;
  while (found.size() < kMaxOpeners) {
    element = NextOpener(context, element, !found.empty(), openers.complete);
    if (!element || std::find(found.begin(), found.end(), element) != found.end()) break;
    found.insert(found.begin(), element);
  }
  return openers;
}

}  // namespace toolsweep
