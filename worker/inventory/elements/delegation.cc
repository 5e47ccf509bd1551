#include "worker/inventory/elements/delegation.h"

#include <algorithm>

#include "support/slug.h"
#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/markup.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// One question that a listener asks about what was hit.
struct TargetTest {
  std::string selector;
  /// What runs only if the answer is yes; absent if that is the rest of the listener.
  Node branch;
};

/// `target.id === "a"`, `target.dataset.action === "a"` and the like.
std::string SelectorOfComparison(Node member, const std::string& value) {
  if (member.first().text() == "dataset")
    return AttributeSelector("data-" + Slug(member.text()), value);
  if (member.text() == "id") return "#" + value;
  if (member.text() == "className") return "." + value;
  return member.text() == "tagName" || member.text() == "nodeName" ? AsciiLower(value) : "";
}

std::string SelectorOfTest(Evaluator& evaluator, Node node, const Frame* frame) {
  const bool compares = node.Is(Syntax::kBinary) && node.text().ends_with('=');
  const Node member = node.Is(Syntax::kCall) || compares ? node.first() : Node();
  if (!member.Is(Syntax::kMember)) return {};
  std::string argument(evaluator.Evaluate(node.child(1), frame).string());
  if (argument.empty()) return {};
  if (compares) return SelectorOfComparison(member, argument);
  if (member.text() == "closest" || member.text() == "matches" || member.text() == "is")
    return argument;
  const bool tests_class = member.text() == "hasClass" ||
                           (member.text() == "contains" && member.first().text() == "classList");
  return tests_class ? "." + argument : "";
}

/// The `if` that depends on the test, directly or through the variable that keeps its answer.
Node ConditionalOfTest(Node test, Node function) {
  const Node variable = test.parent().Is(Syntax::kVariable) ? test.parent().first() : Node();
  for (Node node : function.subtree()) {
    if (!node.Is(Syntax::kConditional)) continue;
    const Node condition = node.first().Is(Syntax::kUnary) ? node.first().first() : node.first();
    if (node.first().Contains(test) || (variable && condition.text() == variable.text()))
      return node;
  }
  return {};
}

/// The argument of `delegate(list, ".item", "click", handler)` that a call in its listener is given
/// or makes, if it is of that kind.
Operand ArgumentOfHelper(Evaluator& evaluator, const Value& function, Value::Kind kind) {
  for (Node call :
       Contains(function.node.source(), "target") ? function.node.subtree() : Node().subtree()) {
    const Node name = !call.Is(Syntax::kCall)        ? Node()
                      : kind == Value::Kind::kString ? call.child(1)
                                                     : ChainRoot(call);
    const Declaration* declared = DeclarationOf(name);
    if (declared == nullptr || !declared->node.Enclosing(Syntax::kParameters) ||
        function.node.Contains(declared->node))
      continue;
    if (evaluator.Evaluate(name, function.frame).Is(kind)) return {name, function.frame};
  }
  return {};
}

std::vector<TargetTest> TestsIn(Evaluator& evaluator, const Value& function) {
  constexpr std::size_t kMaxTests = 40;
  std::vector<TargetTest> tests;
  for (Node node : function.node.subtree()) {
    std::string selector =
        tests.size() < kMaxTests ? SelectorOfTest(evaluator, node, function.frame) : "";
    const Node conditional = selector.empty() ? Node() : ConditionalOfTest(node, function.node);
    if (!conditional) continue;
    const bool is_negated = conditional.first().Is(Syntax::kUnary) || node.text().starts_with('!');
    tests.push_back({std::move(selector), is_negated ? Node() : conditional.child(1)});
  }
  return tests;
}

std::vector<Node> ElementsPickedBy(const SourceFile& page, const std::vector<Node>& containers,
                                   std::string_view selector) {
  // A selector of its own needs no container, which may lie in a template that is not at hand.
  const bool is_specific = selector.find_first_of(".#[") != std::string_view::npos;
  std::vector<Node> found;
  for (Node container : containers.empty() && is_specific ? std::vector{page.root()} : containers) {
    for (Node element : SelectAll(container, selector)) {
      if (!note::Has(element, note::kScripted)) found.push_back(element);
    }
  }
  for (Node element : containers.empty() ? std::vector<Node>() : SelectScripted(page, selector))
    found.push_back(element);
  return found;
}

bool IsControlOfPage(const Listener& listener) {
  static const NameSet kControls = "a button input select textarea form";
  return kControls.Has(listener.target.text());
}

}  // namespace

std::vector<Node> SelectScripted(const SourceFile& page, std::string_view selector) {
  std::vector<Node> found;
  for (const std::string_view part : {selector, selector.substr(selector.rfind(' ') + 1)}) {
    if (found.empty()) found = SelectAll(page.root(), part);
    std::erase_if(found, [](Node element) { return !note::Has(element, note::kScripted); });
  }
  return found;
}

std::vector<Listener> DelegatedListeners(Evaluator& evaluator, const SourceFile& page,
                                         const std::vector<Node>& containers,
                                         const Listener& listener) {
  const Value* function = OptionOf(evaluator.Evaluate(listener.handler), Value::Kind::kFunction);
  std::vector<TargetTest> tests;
  Operand handler = listener.handler;
  if (!listener.delegate.empty()) {
    tests = {{std::string(listener.delegate)}};
  } else if (function == nullptr) {
    return {};
  } else if (const Operand selector = ArgumentOfHelper(evaluator, *function, Value::Kind::kString);
             selector.node) {
    tests = {{std::string(evaluator.Evaluate(selector).text)}};
    if (const Operand inner = ArgumentOfHelper(evaluator, *function, Value::Kind::kFunction);
        inner.node)
      handler = inner;
  } else {
    tests = TestsIn(evaluator, *function);
  }
  std::vector<Listener> listeners;
  for (const TargetTest& test : tests) {
    Listener picked{.event = listener.event, .handler = handler};
    for (const TargetTest& other : tests) {
      if (other.branch && !other.branch.Contains(test.branch) && test.branch &&
          !test.branch.Contains(other.branch)) {
        picked.other_branches.push_back(other.branch);
      }
    }
    for (Node element : ElementsPickedBy(page, containers, test.selector))
      listeners.emplace_back(picked).target = element;
  }
  // Beside its controls, a listener also looks for the row that they are in.
  if (std::ranges::any_of(listeners, IsControlOfPage)) {
    std::erase_if(listeners, [](const Listener& one) {
      return !IsControlOfPage(one) && one.other_branches.empty();
    });
  }
  return listeners;
}

}  // namespace toolsweep
