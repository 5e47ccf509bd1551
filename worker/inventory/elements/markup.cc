#include "worker/inventory/elements/markup.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxSpreadHops = 6;
constexpr int kMaxComponentsAround = 3;

/// Looks through `Object.assign(Root, parts)` and wrappers such as `withRouter(Page)`.
const Value* DefinitionOf(Evaluator& evaluator, const Value& tag) {
  const bool wraps = tag.Is(Value::Kind::kMerged) || (tag.IsChain() && tag.is_call);
  const Value& inner = wraps ? evaluator.At(tag.operands, 0) : tag;
  const Value* function = OptionOf(inner, Value::Kind::kFunction);
  // The function in `styled(Form)((theme) => ({...}))` renders nothing.
  if (tag.IsChain() && function != nullptr &&
      (!IsComponent(function->node) || function->node.last().Is(Syntax::kObject))) {
    return nullptr;
  }
  return function != nullptr ? function : OptionOf(inner, Value::Kind::kClass);
}

bool HoldsProps(const Value& value, Node element, std::string_view key) {
  if (value.Is(Value::Kind::kRest)) {
    return !value.node.Find(Syntax::kProperty, key) && HoldsProps(*value.base, element, key);
  }
  return value.Is(Value::Kind::kProps) && value.node == element;
}

}  // namespace

bool IsHost(Node element) { return !element.text().empty() && !element.first().first(); }

std::string TagNoun(Node element) { return LastWord(element.text()); }

std::vector<Node> ContentOf(Node element) {
  std::vector<Node> content;
  for (Node node : element.children()) {
    if (!node.Is(Syntax::kTag) && !node.Is(Syntax::kAttribute) && !node.Is(Syntax::kSpread)) {
      content.push_back(node);
    }
  }
  return content;
}

Node AttributeOf(Node element, std::string_view name) {
  return element.Find(Syntax::kAttribute, name);
}

const Value& PropOf(Context& context, const Placed& placed, std::string_view name) {
  Evaluator& evaluator = context.evaluator();
  return evaluator.Get(evaluator.PropsOf(placed.element, placed.frame), name);
}

std::string_view ConstantProp(Context& context, const Placed& placed, std::string_view name) {
  // A spread of unknown props may override it, but seldom does.
  std::string_view constant;
  int constants = 0;
  ForEachOption(PropOf(context, placed, name), [&](const Value& option) {
    if (option.IsConstant()) constant = option.text;
    if (option.IsConstant() || (option.IsChain() && option.text != name)) ++constants;
  });
  return constants == 1 ? constant : std::string_view();
}

bool HasFlag(Context& context, const Placed& placed, std::string_view name) {
  if (placed.element.file().is_html()) return bool(AttributeOf(placed.element, name));
  return ConstantProp(context, placed, name) == "true";
}

std::optional<Rendering> RenderingOf(Context& context, const Placed& placed) {
  Evaluator& evaluator = context.evaluator();
  const Value* definition =
      DefinitionOf(evaluator, evaluator.Evaluate(placed.element.first().first(), placed.frame));
  if (definition == nullptr) return std::nullopt;
  const Operands props =
      evaluator.Keep({{.value = &evaluator.PropsOf(placed.element, placed.frame)},
                      {.value = &Evaluator::Unknown()}});
  if (definition->Is(Value::Kind::kFunction)) {
    return Rendering{definition->node, evaluator.Enter(*definition, props)};
  }
  const Value body{.node = definition->node, .self = &evaluator.Call(*definition, props)};
  return Rendering{definition->node, evaluator.Enter(body, std::nullopt)};
}

std::string_view PackageOf(Context& context, const Placed& placed) {
  const Value& tag = context.evaluator().Evaluate(placed.element.first().first(), placed.frame);
  const Value* external = OptionOf(tag, Value::Kind::kExternal);
  return external != nullptr ? external->package : std::string_view();
}

bool Spreads(Context& context, const Placed& inner, Node outer, std::string_view key) {
  for (Node attribute : inner.element.children()) {
    if (attribute.Is(Syntax::kSpread) &&
        HoldsProps(context.evaluator().Evaluate(attribute.first(), inner.frame), outer, key)) {
      return true;
    }
  }
  return false;
}

std::vector<Placed> FollowSpreads(Context& context, const Placed& placed, std::string_view key) {
  std::vector<Placed> path = {placed};
  for (bool found = true; found && path.size() < kMaxSpreadHops;) {
    found = false;
    const Placed outer = path.back();
    const std::optional<Rendering> rendering = RenderingOf(context, outer);
    for (Node node : (rendering ? rendering->component : Node()).subtree()) {
      found = node.Is(Syntax::kElement) &&
              Spreads(context, {node, rendering->frame}, outer.element, key);
      if (!found) continue;
      path.push_back({node, rendering->frame});
      break;
    }
  }
  return path;
}

Node SoleUseOfMarkup(Node markup) {
  const Node variable = markup.parent();
  const bool renders =
      markup.Is(Syntax::kElement) || (markup.Is(Syntax::kFunction) && !IsComponent(markup));
  if (!renders || !variable.Is(Syntax::kVariable)) return {};
  Node use;
  for (Node node : variable.Enclosing(Syntax::kFunction).subtree()) {
    if (!node.Is(Syntax::kIdentifier) || node.text() != variable.first().text() ||
        node == variable.first())
      continue;
    if (use || node.begin() < variable.end()) return {};
    use = node;
  }
  return use;
}

std::vector<Node> Surroundings(Context& context, Node element) {
  std::vector<Node> nodes;
  int crossed = 0;
  for (Node node = element; node;) {
    nodes.push_back(node);
    if (const Node use = SoleUseOfMarkup(node)) {
      node = use;
    } else if (!IsComponent(node)) {
      node = node.parent();
    } else {
      node = crossed++ < kMaxComponentsAround ? context.SoleCallSite(node) : Node();
    }
  }
  return nodes;
}

Node FormAround(Node element) {
  for (Node node = element.parent(); node; node = node.parent()) {
    if (node.Is(Syntax::kElement) && TagNoun(node) == "form") return node;
  }
  return {};
}

bool IsContainer(Node element) {
  static const NameSet kContainers = "ul ol table tbody section main body nav script";
  return element.Is(Syntax::kElement) && kContainers.Has(element.text());
}

Node MapCallOf(Node function) {
  const Node call = function.parent();
  const bool maps = function.Is(Syntax::kFunction) && call.Is(Syntax::kCall) &&
                    (call.first().text() == "map" || call.first().text() == "flatMap");
  return maps ? call : Node();
}

}  // namespace toolsweep
