// Reactive cells, which evaluate to their content. A script reads one as `count.value` and a
// template or a store as `count`, and both give the same.
#pragma once

#include <string_view>

#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// `content` as the value of a cell. Without `cell`, the library's call that made it, the content
/// never changes; with it, a constant may be anything by the time it is read.
const Value& Hold(Evaluator& evaluator, const Value& content, Value::Held held, const Value* cell);

/// Evaluator::Get for a value that is held.
const Value& MemberOfHeld(Evaluator& evaluator, const Value& object, std::string_view key);

bool IsHeld(const Value& value);

/// The first alternative that lies in a cell which can be changed, or null.
const Value* OptionInCell(const Value& value);

/// `count` for `count.value`; any other node as it is.
Node Unboxed(Node expression);

}  // namespace toolsweep
