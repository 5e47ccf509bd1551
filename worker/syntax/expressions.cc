// Evaluator: literals, operators and calls.
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <string>

#include "worker/syntax/evaluator.h"

namespace toolsweep {
namespace {

/// Doubling a string in each of a row of constants must not exhaust memory.
constexpr std::size_t kMaxStringBytes = 4096;
constexpr std::size_t kMaxOperands = 1024;
/// A spread of unknown length stands for this many unknown arguments.
constexpr int kUnknownSpreadLength = 4;

/// The word for the unknown part of a string: `id` for `${String(user.id)}`.
std::string_view PlaceholderFor(Node expression) {
  while (expression.Is(Syntax::kCall)) {
    expression = expression.child(1) ? expression.child(1) : expression.first().first();
  }
  const bool named = expression.Is(Syntax::kIdentifier) || expression.Is(Syntax::kMember);
  return named ? expression.text() : "value";
}

Value::Kind KindOfLiteral(Syntax kind) {
  switch (kind) {
    case Syntax::kNumber:
      return Value::Kind::kNumber;
    case Syntax::kBoolean:
      return Value::Kind::kBoolean;
    case Syntax::kRegex:
      return Value::Kind::kRegex;
    case Syntax::kObject:
    case Syntax::kEnum:
      return Value::Kind::kObject;
    case Syntax::kElement:
      return Value::Kind::kElement;
    case Syntax::kFunction:
      return Value::Kind::kFunction;
    case Syntax::kClass:
      return Value::Kind::kClass;
    default:
      return Value::Kind::kString;
  }
}

}  // namespace

const Value& Evaluator::Evaluate(Node node, const Frame* frame) {
  const Question question(*this);
  if (question.exhausted()) return Unknown();
  switch (node.kind()) {
    case Syntax::kNone:
    case Syntax::kNull:
      return Undefined();
    case Syntax::kString:
    case Syntax::kText:
    case Syntax::kNumber:
    case Syntax::kBoolean:
    case Syntax::kRegex:
    case Syntax::kObject:
    case Syntax::kEnum:
    case Syntax::kElement:
    case Syntax::kFunction:
    case Syntax::kClass:
      return Make({KindOfLiteral(node.kind()), node.text(), node, frame});
    case Syntax::kArray:
      return Make(
          {.kind = Value::Kind::kArray, .node = node, .operands = Expand(node.first(), frame)});
    case Syntax::kIdentifier:
      return EvaluateName(node, frame);
    case Syntax::kThis:
    case Syntax::kSuper:
      return EvaluateThis(node, frame);
    case Syntax::kTemplate:
      return EvaluateText(node, frame);
    case Syntax::kMember:
      return Get(Evaluate(node.first(), frame), node.text());
    case Syntax::kSubscript:
      return EvaluateSubscript(node, frame);
    case Syntax::kCall:
    case Syntax::kNew:
      return EvaluateCall(node, frame);
    case Syntax::kBinary:
      return EvaluateBinary(node, frame);
    case Syntax::kAssign:
    case Syntax::kSequence:
      return node.child(1) ? Evaluate(node.last(), frame) : Unknown();
    case Syntax::kUnary:
      if (node.text() != "-" || !node.first().Is(Syntax::kNumber)) return Unknown();
      return Make({Value::Kind::kNumber, node.source()});
    case Syntax::kConditional:
      if (const auto holds = Decide(node.first(), frame)) {
        return Evaluate(node.child(*holds ? 1 : 2), frame);
      }
      return Union({&Evaluate(node.child(1), frame), &Evaluate(node.child(2), frame)});
    default:
      return Unknown();
  }
}

/// A template, or the two sides of a `+`.
const Value& Evaluator::EvaluateText(Node node, const Frame* frame) {
  std::string text;
  bool is_exact = true;
  bool is_text = node.Is(Syntax::kTemplate);
  for (Node part : node.children()) {
    const Value& value = Evaluate(part, frame);
    const bool is_pattern = value.Is(Value::Kind::kPattern);
    is_text = is_text || is_pattern || value.Is(Value::Kind::kString);
    is_exact = is_exact && value.IsConstant();
    if (value.IsConstant() || is_pattern) {
      text += value.text;
    } else {
      text.append(":").append(PlaceholderFor(part));
    }
  }
  if (!is_text || text.size() > kMaxStringBytes) return Unknown();
  return Make({is_exact ? Value::Kind::kString : Value::Kind::kPattern, Keep(text), node});
}

const Value& Evaluator::EvaluateBinary(Node node, const Frame* frame) {
  const std::string_view symbol = node.text();
  if (symbol == "+") return EvaluateText(node, frame);
  if (symbol == "&&") {
    const std::optional<bool> holds = Decide(node.first(), frame);
    if (holds == false) return Undefined();
    const Value& right = Evaluate(node.child(1), frame);
    return holds ? right : Union({&right, &Undefined()});
  }
  if (symbol != "||" && symbol != "??") return Unknown();
  std::vector<const Value*> options;
  bool falls_through = false;
  ForEachOption(Evaluate(node.first(), frame), [&](const Value& left) {
    const bool kept = symbol == "??" ? !left.Is(Value::Kind::kUndefined) : Truth(left) != false;
    if (kept) options.push_back(&left);
    falls_through = falls_through || !kept || left.IsChain();
  });
  if (falls_through) options.push_back(&Evaluate(node.child(1), frame));
  return Union(options);
}

const Value& Evaluator::EvaluateSubscript(Node node, const Frame* frame) {
  const Value& object = Evaluate(node.first(), frame);
  const Value& index = Evaluate(node.child(1), frame);
  if (index.IsConstant()) return Get(object, index.text);
  if (object.IsChain()) return Link(object, "[]");
  // A table that is looked up by an unknown key may give any of its entries.
  std::vector<const Value*> entries;
  for (const std::string_view key : Keys(object)) entries.push_back(&Get(object, key));
  return entries.size() > 1 ? Union(entries) : Union({&Unknown(), &Union(entries)});
}

Operands Evaluator::Expand(Node first, const Frame* frame) {
  absl::InlinedVector<Operand, 8> operands;
  for (Node node = first; node; node = node.next()) {
    if (!node.Is(Syntax::kSpread)) {
      operands.push_back({node, frame});
      continue;
    }
    ForEachOption(Evaluate(node.first(), frame), [&](const Value& spread) {
      if (spread.Is(Value::Kind::kArray) && operands.size() < kMaxOperands) {
        operands.insert(operands.end(), spread.operands.begin(), spread.operands.end());
      } else {
        operands.insert(operands.end(), kUnknownSpreadLength, {.value = &Unknown()});
      }
    });
  }
  return Keep(operands);
}

Operands Evaluator::ArgumentsOf(Node call, const Frame* frame) {
  return Expand(call.child(1), frame);
}

const Value& Evaluator::EvaluateCall(Node node, const Frame* frame) {
  const Node callee_node = node.first();
  const Operands arguments = ArgumentsOf(node, frame);
  if (callee_node.Is(Syntax::kIdentifier) &&
      (callee_node.text() == "import" || callee_node.text() == "require")) {
    const std::string_view specifier = At(arguments, 0).string();
    if (specifier.empty()) return Unknown();
    return EvaluateOrigin(project_.FindImport(node.file(), specifier, "*"), specifier);
  }
  const Value& callee = Evaluate(callee_node, frame);
  if (node.Is(Syntax::kNew) && callee.Is(Value::Kind::kFunction)) {
    return Make(
        {.kind = Value::Kind::kInstance, .base = &callee, .operands = arguments, .is_call = true});
  }
  if (!callee.Is(Value::Kind::kExternal) || callee.is_call || frame == nullptr)
    return Call(callee, arguments, node);
  // A library's model may need to know the object whose field the call initialises.
  Value placed = callee;
  placed.frame = frame;
  return Call(Make(placed), arguments, node);
}

const Value& Evaluator::Call(const Value& callee, Operands arguments, Node site) {
  const Question question(*this);
  if (question.exhausted()) return Unknown();
  if (callee.Is(Value::Kind::kFunction)) return CallFunction(callee, arguments);
  if (callee.Is(Value::Kind::kClass)) {
    return Make(
        {.kind = Value::Kind::kInstance, .base = &callee, .operands = arguments, .is_call = true});
  }
  if (callee.Is(Value::Kind::kUnion)) {
    std::vector<const Value*> results;
    ForEachOption(callee,
                  [&](const Value& option) { results.push_back(&Call(option, arguments, site)); });
    return Union(results);
  }
  if (!callee.IsChain()) return callee.Is(Value::Kind::kUndefined) ? callee : Unknown();
  if (const Value* result = CallBuiltIn(callee, arguments)) return *result;
  const Value& call = LinkCall(callee, arguments, site);
  const Value* modelled = model_ && call.Is(Value::Kind::kExternal) ? model_(*this, call) : nullptr;
  return modelled != nullptr ? *modelled : call;
}

const Value& Evaluator::CallFunction(const Value& function, Operands arguments) {
  // Twice is not yet recursion: a wrapper's argument may call the same wrapper.
  if (std::count(calls_.begin(), calls_.end(), function.node) >= 2) return Unknown();
  calls_.push_back(function.node);
  const Frame* frame = Enter(function, arguments);
  const Node body = function.node.last();
  std::vector<const Value*> results;
  if (body.Is(Syntax::kBlock)) {
    Walk(body, frame, [&](Node node) {
      if (node.Is(Syntax::kReturn)) results.push_back(&Evaluate(node.first(), frame));
    });
  } else {
    results.push_back(&Evaluate(body, frame));
  }
  calls_.pop_back();
  return Union(results);
}

/// The few standard functions that constants and handlers commonly pass through.
const Value* Evaluator::CallBuiltIn(const Value& callee, Operands arguments) {
  const std::string_view name = callee.text;
  if (callee.Is(Value::Kind::kExternal) && callee.package.empty()) {
    if (callee.path == "Object.freeze") return &At(arguments, 0);
    if (callee.path != "Object.assign") return nullptr;
    return &Make({.kind = Value::Kind::kMerged, .operands = arguments});
  }
  const Value* receiver = callee.is_call ? nullptr : callee.self;
  if (receiver == nullptr) return nullptr;
  if (receiver->Is(Value::Kind::kFunction) && name == "bind" && !arguments.empty()) {
    Value bound = *receiver;
    if (const Value& self = At(arguments, 0); !self.Is(Value::Kind::kUndefined)) bound.self = &self;
    bound.operands = arguments.subspan(1);
    return &Make(bound);
  }
  if (receiver->Is(Value::Kind::kArray) && (name == "filter" || name == "flat")) return receiver;
  if (receiver->Is(Value::Kind::kString) && (name == "toString" || name == "trim")) return receiver;
  return nullptr;
}

}  // namespace toolsweep
