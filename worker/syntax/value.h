// What the evaluator knows about an expression. Values are immutable and live as long as their
// evaluator.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "worker/syntax/tree.h"

namespace toolsweep {

class Evaluator;
struct Frame;
struct Value;

/// An argument or array item, evaluated only if it is needed.
struct Operand {
  Node node;
  const Frame* frame = nullptr;
  const Value* value = nullptr;  // If set, it stands in for the node.
};

using Operands = std::span<const Operand>;

/// One call of a function. Code that runs without a frame for its function sees that function's
/// parameters as kParameter values.
struct Frame {
  Node function;
  const Frame* outer = nullptr;  // Where the function was created.
  Operands arguments;
  const Value* self = nullptr;
  bool has_arguments = false;  // False for a caller that we cannot see.
};

struct Value {
  enum class Kind : std::uint8_t {
    // These three are chains. A later link has `base`, and is either the member `text` or a call
    // with `operands`. `path` spells the chain: "useMutation().mutate".
    // A built-in member of a known value is kUnknown, with that value as its `self`.
    kUnknown,
    kExternal,   // From `package`, which is empty for a global. `node` is where a call stands.
    kParameter,  // Starts at the parameter `position` of the function or class `owner`.

    kUndefined,  // Or null.
    kBoolean,    // text: "true" or "false"
    kNumber,     // text
    kString,     // text
    kPattern,    // text: a string with ":name" for each part that is unknown
    kRegex,      // text: as written
    kArray,      // operands
    kObject,     // node, frame
    kElement,    // node, frame
    kProps,      // node, frame: the attributes of an element
    kFunction,   // node, frame, self, and the operands that bind() fixed
    kClass,      // node, frame
    kInstance,   // base: the class or function; if `is_call`, operands: the arguments of `new`
    kModule,     // node: the root of its file
    kRest,       // base, less the keys of the pattern `node`
    kMerged,     // operands, of which a later one's keys win
    kUnion,      // operands: it is one of these
    kProxy,      // members: a library's model, which gives the other fields their meaning
  };

  /// A reactive cell, such as `ref(x)`, evaluates to what it holds. This is how it was reached.
  enum class Held : std::uint8_t {
    kNo,
    kBoxed,    // Its member `value` is the content.
    kContent,  // Assigning to it replaces all that the cell holds.
    kPart,
  };

  Kind kind = Kind::kUnknown;
  std::string_view text;
  Node node;
  const Frame* frame = nullptr;
  const Value* base = nullptr;
  const Value* self = nullptr;
  Operands operands;
  std::string_view package;
  std::string_view path;
  Node owner;
  int position = 0;
  bool is_call = false;
  Held held = Held::kNo;
  /// The library's call that made the cell, if its content can be changed.
  const Value* cell = nullptr;
  const Value& (*members)(Evaluator&, const Value& proxy, std::string_view key) = nullptr;

  bool Is(Kind other) const { return kind == other; }
  bool IsChain() const { return kind <= Kind::kParameter; }
  /// A boolean, number or string whose text is exact.
  bool IsConstant() const { return kind >= Kind::kBoolean && kind <= Kind::kString; }
  /// The text of a kString, else empty.
  std::string_view string() const { return kind == Kind::kString ? text : std::string_view(); }
};

/// Calls `visit` with each alternative of a union, or with the value itself.
template <typename Visitor>
void ForEachOption(const Value& value, const Visitor& visit) {
  if (!value.Is(Value::Kind::kUnion)) {
    visit(value);
    return;
  }
  for (const Operand& option : value.operands) visit(*option.value);
}

/// The first alternative of that kind, or null.
inline const Value* OptionOf(const Value& value, Value::Kind kind) {
  const Value* found = nullptr;
  ForEachOption(value, [&](const Value& option) {
    if (found == nullptr && option.Is(kind)) found = &option;
  });
  return found;
}

}  // namespace toolsweep
