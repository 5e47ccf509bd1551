#include "worker/inventory/effects/collections.h"

#include "worker/inventory/declarations.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

/// What a variable starts as, if `value` names one; else `value` itself.
Node InitialValueOf(Node value) {
  const Node variable = VariableOf(value);
  return variable ? variable.child(1) : value;
}

/// `todos`, `this.todos()` and `state.todos.value` all read `todos`.
bool ReadsCollection(Node chain, std::string_view name) {
  for (Node link = chain; link; link = link.first()) {
    if (link.text() == name) return true;
    if (link == ChainRoot(chain)) break;
  }
  return false;
}

}  // namespace

bool ChangesCollection(Node value, std::string_view state) {
  static const NameSet kMethods = "filter map concat toSpliced";
  std::string_view previous = state;
  if (value.Is(Syntax::kFunction)) {
    previous = value.first().first().first().text();
    value = value.last();
    if (value.Is(Syntax::kBlock) && value.last().Is(Syntax::kReturn)) value = value.last().first();
  }
  if (previous.empty()) return false;
  value = InitialValueOf(value);
  if (value.Is(Syntax::kCall))
    return kMethods.Has(value.first().text()) && ReadsCollection(value.first().first(), previous);
  for (Node item : value.Is(Syntax::kArray) ? value.children() : Node().children()) {
    if (item.Is(Syntax::kSpread) && ReadsCollection(item.first(), previous)) return true;
  }
  return false;
}

}  // namespace toolsweep
