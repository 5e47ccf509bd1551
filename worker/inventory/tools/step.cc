#include "worker/inventory/tools/step.h"

#include <algorithm>

#include "worker/inventory/elements/widget_parts.h"
#include "worker/inventory/tools/marker_site.h"
#include "worker/syntax/element_hints.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxStepHops = 10;

/// In different branches of a condition, or returned by different statements.
bool AreNeverBothShown(Node a, Node b) {
  Node common = a;
  while (common && !common.Contains(b)) common = common.parent();
  return common.Is(Syntax::kConditional) || common.Is(Syntax::kSwitch) ||
         (common.Is(Syntax::kBlock) && a.Enclosing(Syntax::kReturn) &&
          b.Enclosing(Syntax::kReturn));
}

bool AreVariants(const ElementPath& a, const ElementPath& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b, SameElement);
  return in_a != a.end() && in_b != b.end() && AreNeverBothShown(in_a->element, in_b->element);
}

/// The first button of a component, or else its first element: a press there reaches its root.
Node FaceOf(Node component) {
  Node first;
  for (Node node : component.subtree()) {
    if (!node.Is(Syntax::kElement) || node.text().empty()) continue;
    if (TagNoun(node) == "button") return node;
    if (!first) first = node;
  }
  return first;
}

/// Goes on to an element of the browser or of a library.
ElementPath DownToThePage(Context& context, ElementPath path) {
  while (path.size() < kMaxStepHops) {
    const std::vector<Placed> spread = FollowSpreads(context, path.back(), kMarkerPrefix);
    path.insert(path.end(), spread.begin() + 1, spread.end());
    const std::optional<Rendering> rendering = RenderingOf(context, path.back());
    const Node face = rendering ? FaceOf(rendering->component) : Node();
    if (!face) break;
    path.push_back({face, rendering->frame});
  }
  return path;
}

/// A trigger that renders no element, and gives its attributes to its content.
bool LendsItself(Node trigger) {
  return AttributeOf(trigger, "asChild") || AttributeOf(trigger, "as").first().text() == "Fragment";
}

/// The part of a widget that is operated, if its root only holds the state.
std::vector<Node> OperatedParts(const Control& control, Node root) {
  if (control.commit == Commit::kChange) return TriggersIn(root);
  for (Node node : control.buttons.empty() ? Node().subtree() : root.subtree()) {
    if (node.Is(Syntax::kElement) && TagNoun(node) == "list") return {node};
  }
  return {};
}

std::string_view HintedPartOf(const ElementPath& path) {
  return AttributeOf(path.back().element, kPartHint).first().text();
}

void AddControlPath(Context& context, const Control& control, const ElementPath& path,
                    DriveStep& step) {
  for (auto root = path.begin(); root != path.end(); ++root) {
    const std::vector<Node> parts = OperatedParts(control, root->element);
    if (parts.empty()) continue;
    DriveStep inner = StepOfTriggers(context, {path.begin(), root}, parts);
    step.paths.insert(step.paths.end(), inner.paths.begin(), inner.paths.end());
    if (step.part.empty()) step.part = inner.part;
    return;
  }
  if (step.paths.empty() && step.part.empty()) step.part = HintedPartOf(path);
  step.paths.push_back(path);
}

}  // namespace

DriveStep StepOfControl(Context& context, const Control& control) {
  DriveStep step{.part = control.buttons, .repeats = !control.buttons.empty()};
  AddControlPath(context, control, control.path, step);
  for (const ElementPath& other : control.others) {
    if (AreVariants(control.path, other)) AddControlPath(context, control, other, step);
  }
  return step;
}

DriveStep StepOfTriggers(Context& context, const ElementPath& sites,
                         const std::vector<Node>& triggers) {
  DriveStep step;
  const Rendering around =
      sites.empty() ? Rendering() : RenderingOf(context, sites.back()).value_or(Rendering());
  for (Node trigger : triggers) {
    const Node content = trigger.last();
    const bool is_lent = LendsItself(trigger);
    // What a call site gives as the trigger needs no scope.
    const Value& given = context.evaluator().Evaluate(content, around.frame);
    if (around.component && given.Is(Value::Kind::kElement) && !given.node.text().empty() &&
        sites.back().element.Contains(given.node)) {
      return StepOfTriggers(context, {sites.begin(), sites.end() - 1}, {given.node});
    }
    const bool has_element = content.Is(Syntax::kElement) && !content.text().empty();
    // Attributes that are handed to a fragment are lost.
    if (is_lent && !AttributeOf(trigger, "asChild") && !has_element &&
        !content.Is(Syntax::kConditional)) {
      step.part = ":is(button)";
    }
    ElementPath path = sites;
    path.push_back({is_lent && has_element ? content : trigger, around.frame});
    step.paths.push_back(DownToThePage(context, std::move(path)));
    if (step.part.empty()) step.part = HintedPartOf(step.paths.front());
  }
  return step;
}

ElementPath WithoutHolders(ElementPath path) {
  for (std::size_t at = path.size(); at-- > 1;) {
    if (path[at - 1].element.Contains(path[at].element))
      path.erase(path.begin() + static_cast<std::ptrdiff_t>(at - 1));
  }
  return path;
}

}  // namespace toolsweep
