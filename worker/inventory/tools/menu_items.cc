#include "worker/inventory/tools/menu_items.h"

#include <utility>

#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxItemHops = 3;

/// False if some branch shows data, since then the name could be any other item's.
bool AddItemNames(Context& context, Node label, std::vector<std::string>& names) {
  if (label.Is(Syntax::kConditional))
    return AddItemNames(context, label.child(1), names) &&
           AddItemNames(context, label.child(2), names);
  names.push_back(label.Is(Syntax::kTemplate) ? "" : TextOf(context, label, nullptr));
  return !names.back().empty();
}

/// `item.action`, or `action` taken from the item, where the item is not the component's props.
bool ReadsFromItem(Context& context, const Binding& binding, std::string_view key) {
  for (const Operand& handler : binding.handlers) {
    for (Node node : handler.node.subtree()) {
      if (node.text() != key || (!node.Is(Syntax::kMember) && !node.Is(Syntax::kIdentifier)))
        continue;
      const Value& value = context.evaluator().Evaluate(node);
      const bool is_prop =
          value.Is(Value::Kind::kParameter) && IsComponent(value.owner) && value.path == key;
      if (!is_prop && (node.Is(Syntax::kMember) || value.Is(Value::Kind::kParameter))) return true;
    }
  }
  return false;
}

/// `{...item}` in a loop over the items.
bool SpreadsAnItem(Context& context, Node element) {
  for (Node attribute : element.children()) {
    if (!attribute.Is(Syntax::kSpread)) continue;
    const Value& spread = context.evaluator().Evaluate(attribute.first());
    const Value& item = spread.Is(Value::Kind::kRest) ? *spread.base : spread;
    if (item.Is(Value::Kind::kParameter) && MapCallOf(item.owner)) return true;
  }
  return false;
}

std::vector<Binding> BindingsToItem(Context& context, Node element, std::string_view key) {
  if (!element.Is(Syntax::kElement)) return {};
  std::vector<Binding> bindings = BindingsOfElement(element);
  std::erase_if(bindings, [&](const Binding& each) { return !ReadsFromItem(context, each, key); });
  if (bindings.empty() && SpreadsAnItem(context, element))
    bindings.push_back({.node = element, .event = key});
  return bindings;
}

/// An element that is given items by one of its attributes.
bool TakesItems(Node element) {
  static const NameSet kLists = "items item actions menu model";
  for (Node attribute : IsHost(element) ? Node().children() : element.children()) {
    if (attribute.Is(Syntax::kAttribute) && HasWord(attribute.text(), kLists)) return true;
  }
  return false;
}

class ItemSearch {
 public:
  ItemSearch(Context& context, std::string_view key) : context_(context), key_(key) {}

  /// In the markup of a component: its own elements first, then those of components it renders.
  std::optional<DriveStep> InComponent(Node component, const Frame* frame) {
    for (Node node : component.subtree()) {
      for (const Binding& binding : BindingsToItem(context_, node, key_)) {
        Control control = FindControl(context_, binding);
        if (control.commit != Commit::kClick || !control.buttons.empty()) continue;
        control.path.insert(control.path.begin(), sites_.begin(), sites_.end());
        return DriveStep{.paths = {control.path}};
      }
    }
    for (Node node : component.subtree()) {
      if (!node.Is(Syntax::kElement) || !TakesItems(node)) continue;
      if (std::optional<DriveStep> step = Behind({node, frame})) return step;
    }
    return std::nullopt;
  }

  std::optional<DriveStep> Behind(const Placed& site) {
    static const NameSet kMenus = "dropdown menu";
    // Only a right click opens a context menu.
    if (sites_.size() == kMaxItemHops || HasWord(site.element.text(), "context"))
      return std::nullopt;
    sites_.push_back(site);
    std::optional<DriveStep> step;
    if (const std::optional<Rendering> rendering = RenderingOf(context_, site)) {
      step = InComponent(rendering->component, rendering->frame);
    } else if (HasWord(site.element.text(), kMenus) && !ContentOf(site.element).empty()) {
      step = DriveStep{.paths = {sites_}, .part = R"([role="menuitem"])", .is_detached = true};
    }
    sites_.pop_back();
    return step;
  }

 private:
  Context& context_;
  std::string_view key_;
  ElementPath sites_;
};

}  // namespace

std::optional<DriveStep> StepOfMenuItem(Context& context, const Binding& binding) {
  const Node item = binding.node.parent();
  const Node label = item.Find(Syntax::kProperty, "label");
  std::vector<std::string> names;
  if (!AddItemNames(context, (label ? label : item.Find(Syntax::kProperty, "title")).last(), names))
    return std::nullopt;

  ItemSearch search(context, binding.event);
  const Node attribute = item.Enclosing(Syntax::kAttribute);
  std::optional<DriveStep> step = attribute ? search.Behind({attribute.parent()}) : std::nullopt;
  for (Node scope = attribute ? Node() : item.Enclosing(Syntax::kFunction); scope && !step;
       scope = scope.Enclosing(Syntax::kFunction)) {
    step = search.InComponent(scope, nullptr);
  }
  if (step) step->names = std::move(names);
  return step;
}

}  // namespace toolsweep
