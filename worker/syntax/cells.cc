#include "worker/syntax/cells.h"

#include <vector>

namespace toolsweep {

const Value& Hold(Evaluator& evaluator, const Value& content, Value::Held held, const Value* cell) {
  std::vector<const Value*> options;
  const auto add = [&](Value option) {
    option.held = held;
    option.cell = cell;
    options.push_back(&evaluator.Make(option));
  };
  bool may_differ = false;
  ForEachOption(content, [&](const Value& option) {
    const bool is_absent = option.Is(Value::Kind::kUndefined);
    const bool is_unknown = option.Is(Value::Kind::kUnknown) && option.path.empty();
    may_differ = may_differ || is_absent || is_unknown || option.IsConstant();
    // A cell inside a reactive object stays a cell of its own.
    if (option.cell != nullptr && held == Value::Held::kPart) return options.push_back(&option);
    if (cell == nullptr || (!is_absent && !is_unknown)) add(option);
  });
  if (may_differ && cell != nullptr) add(Evaluator::Unknown());
  return evaluator.Union(options);
}

const Value& MemberOfHeld(Evaluator& evaluator, const Value& object, std::string_view key) {
  Value content = object;
  if (object.held == Value::Held::kBoxed && key == "value") {
    content.held = object.cell != nullptr ? Value::Held::kContent : Value::Held::kNo;
    return evaluator.Make(content);
  }
  content.held = Value::Held::kNo;
  content.cell = nullptr;
  const Value& member = evaluator.Get(evaluator.Make(content), key);
  // What a class or a library makes of its fields is its own business.
  const bool is_plain = object.Is(Value::Kind::kObject) || object.Is(Value::Kind::kArray) ||
                        object.Is(Value::Kind::kUnknown);
  return object.cell != nullptr && is_plain
             ? Hold(evaluator, member, Value::Held::kPart, object.cell)
             : member;
}

bool IsHeld(const Value& value) {
  bool is_held = false;
  ForEachOption(value,
                [&](const Value& option) { is_held = is_held || option.held != Value::Held::kNo; });
  return is_held;
}

const Value* OptionInCell(const Value& value) {
  const Value* found = nullptr;
  ForEachOption(value, [&](const Value& option) {
    if (found == nullptr && option.cell != nullptr) found = &option;
  });
  return found;
}

Node Unboxed(Node expression) {
  const bool is_boxed = expression.Is(Syntax::kMember) && expression.text() == "value" &&
                        !expression.first().Is(Syntax::kThis);
  return is_boxed ? expression.first() : expression;
}

}  // namespace toolsweep
