// Evaluator: which branches a call can take.
#include "worker/syntax/evaluator.h"

namespace toolsweep {
namespace {

std::optional<bool> AreEqual(const Value& left, const Value& right) {
  const auto is_exact = [](const Value& value) {
    return value.IsConstant() || value.Is(Value::Kind::kUndefined);
  };
  // Null and undefined are one value here, so only their difference from others is certain.
  if (!is_exact(left) || !is_exact(right) || (!left.IsConstant() && !right.IsConstant())) {
    return std::nullopt;
  }
  return left.kind == right.kind && left.text == right.text;
}

bool HasBreak(Node statements) {
  for (Node node : statements.subtree()) {
    if (node.Is(Syntax::kBreak)) return true;
  }
  return false;
}

}  // namespace

bool Evaluator::DependsOnArguments(Node expression, const Frame* frame) {
  while (expression.Is(Syntax::kMember)) expression = expression.first();
  if (frame == nullptr || !expression.Is(Syntax::kIdentifier)) return false;
  const Declaration* declaration = expression.file().Lookup(expression.text(), expression);
  if (declaration == nullptr) return false;
  if (declaration->scope.first().Is(Syntax::kParameters) &&
      declaration->scope.first().Contains(declaration->node)) {
    const Frame* call = FrameOf(declaration->scope, frame);
    return call != nullptr && call->has_arguments;
  }
  // const {type} = action;
  const Node variable = declaration->node.Enclosing(Syntax::kVariable);
  return variable.first().Contains(declaration->node) && variable.parent().text() == "const" &&
         variable.end() <= expression.begin() && DependsOnArguments(variable.child(1), frame);
}

/// Only the arguments of a call decide a branch. Anything else may have changed by the time the
/// code runs, and pruning on it could hide a write.
std::optional<bool> Evaluator::Decide(Node condition, const Frame* frame) {
  if (frame == nullptr) return std::nullopt;
  const std::string_view symbol = condition.text();
  const Node left = condition.first();
  if (condition.Is(Syntax::kUnary) && symbol == "!") {
    const std::optional<bool> holds = Decide(left, frame);
    return holds ? std::optional(!*holds) : holds;
  }
  if (!condition.Is(Syntax::kBinary)) {
    return DependsOnArguments(condition, frame) ? Truth(Evaluate(condition, frame)) : std::nullopt;
  }
  if (symbol == "&&" || symbol == "||") {
    const bool decisive = symbol == "||";
    const std::optional<bool> first = Decide(left, frame);
    const std::optional<bool> second = Decide(left.next(), frame);
    if (first == decisive || second == decisive) return decisive;
    return first && second ? first : std::nullopt;
  }
  const bool is_equality = symbol == "===" || symbol == "==";
  if ((!is_equality && symbol != "!==" && symbol != "!=") || !DependsOnArguments(left, frame)) {
    return std::nullopt;
  }
  const std::optional<bool> equal = AreEqual(Evaluate(left, frame), Evaluate(left.next(), frame));
  return equal ? std::optional(*equal == is_equality) : equal;
}

std::optional<bool> Evaluator::Choose(Node condition, const Frame* frame) {
  const std::optional<bool> holds = Decide(condition, frame);
  if (holds) ++branches_decided_;
  return holds;
}

void Evaluator::Walk(Node node, const Frame* frame, const std::function<void(Node)>& visit) {
  WalkUntilExit(node, frame, visit);
}

bool Evaluator::WalkUntilExit(Node node, const Frame* frame,
                              const std::function<void(Node)>& visit) {
  if (!node || node.Is(Syntax::kFunction) || node.Is(Syntax::kClass) || node.Is(Syntax::kElement)) {
    return false;
  }
  if (!node.first()) {
    visit(node);
    return node.Is(Syntax::kReturn) || node.Is(Syntax::kBreak);
  }
  const Question question(*this);
  if (question.exhausted()) return true;
  const auto walk = [&](Node part) { return WalkUntilExit(part, frame, visit); };
  switch (node.kind()) {
    case Syntax::kConditional: {
      walk(node.first());
      if (const auto holds = Choose(node.first(), frame)) return walk(node.child(*holds ? 1 : 2));
      const bool then_exits = walk(node.child(1));
      return walk(node.child(2)) && then_exits;
    }
    case Syntax::kSwitch:
      return WalkSwitch(node, frame, visit);
    case Syntax::kBlock:
    case Syntax::kCase:
    case Syntax::kDefaultCase:
      for (Node statement : node.children()) {
        if (walk(statement)) return true;
      }
      return false;
    case Syntax::kBinary:
      if (node.text() == "&&" && Choose(node.first(), frame) == false) return walk(node.first());
      [[fallthrough]];
    default:
      for (Node part : node.children()) walk(part);
      visit(node);
      return node.Is(Syntax::kReturn) || node.Is(Syntax::kThrow);
  }
}

bool Evaluator::WalkSwitch(Node node, const Frame* frame, const std::function<void(Node)>& visit) {
  const Node subject = node.first();
  WalkUntilExit(subject, frame, visit);
  Node chosen;
  if (DependsOnArguments(subject, frame)) {
    const Value& value = Evaluate(subject, frame);
    for (Node label = subject.next(); label; label = label.next()) {
      if (label.Is(Syntax::kDefaultCase)) {
        chosen = label;
        continue;
      }
      const std::optional<bool> equal = AreEqual(value, Evaluate(label.first(), frame));
      if (equal == false) continue;
      chosen = equal ? label : Node();
      break;
    }
  }
  bool may_break = false;
  if (chosen) ++branches_decided_;
  for (Node label = chosen ? chosen : subject.next(); label; label = label.next()) {
    may_break = may_break || HasBreak(label);
    if (WalkUntilExit(label, frame, visit) && chosen) return !may_break;
  }
  return false;
}

}  // namespace toolsweep
