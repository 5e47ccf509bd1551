#include "worker/inventory/blank_text.h"

#include <algorithm>
#include <optional>

#include "worker/inventory/declarations.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {
namespace {

/// A parameter, or a local variable that was read from a field, with a name for typed text.
bool IsTypedText(Node node) {
  static const NameSet kTexts = "text title value val name label description content trimmed";
  if (node.Is(Syntax::kCall) && node.first().text() == "trim") node = node.first().first();
  const Declaration* declared = DeclarationOf(node);
  const Node function = node.Enclosing(Syntax::kFunction);
  if (declared == nullptr || IsComponent(function) || !function.Contains(declared->node) ||
      !HasWord(node.text(), kTexts)) {
    return false;
  }
  static const NameSet kReads = "trim value val target current_target";
  const Node variable = declared->node.Enclosing(Syntax::kVariable);
  return function.first().Contains(declared->node) || HasWord(variable.last().source(), kReads);
}

/// What the condition is for blank text, if it asks exactly that.
std::optional<bool> ValueForBlankText(Node condition) {
  const std::string_view text = condition.text();
  if (condition.Is(Syntax::kUnary) && text == "!") {
    const std::optional<bool> inner = ValueForBlankText(condition.first());
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  bool value = false;
  if (condition.Is(Syntax::kBinary)) {
    const Node other = condition.last();
    const bool is_nothing = (other.Is(Syntax::kNumber) && other.text() == "0") ||
                            (other.Is(Syntax::kString) && other.text().empty());
    value = text.starts_with("==");
    if (!is_nothing || !(value || text.starts_with("!=") || text == ">")) return std::nullopt;
    condition = condition.first();
  }
  if (condition.Is(Syntax::kMember) && condition.text() == "length") condition = condition.first();
  return IsTypedText(condition) ? std::optional(value) : std::nullopt;
}

bool CallsForBlankText(const Placed& hop) {
  for (Node node : ComponentAround(hop.element).subtree()) {
    if (node.Is(Syntax::kCall) && RunsOnlyForBlankText(node)) return true;
  }
  return false;
}

}  // namespace

bool RunsOnlyForBlankText(Node code) {
  for (; code && !code.Is(Syntax::kFunction); code = code.parent()) {
    const Node choice = code.parent();
    if (choice.Is(Syntax::kConditional) && code != choice.first() &&
        ValueForBlankText(choice.first()) == (code == choice.child(1))) {
      return true;
    }
  }
  return false;
}

bool IsCalledOnlyForBlankText(const Trace& trace, std::string_view name) {
  bool is_called = false;
  for (Node function : trace.functions) {
    for (Node node : function.subtree()) {
      // An event may be emitted by its name in a string.
      const bool is_emitted = node.Is(Syntax::kString) && EventAttributeName(node.text()) == name;
      if (node.text() != name && !is_emitted) continue;
      if (!RunsOnlyForBlankText(node)) return false;
      is_called = true;
    }
  }
  return is_called;
}

void RuleOutBlankText(Action& action) {
  if (!action.control.IsLoneInput() || action.fields.size() != 1 ||
      action.mutation == Mutation::kNone) {
    return;
  }
  Field& field = action.fields.front();
  if (field.type != Field::Type::kString) return;
  const auto dropped = std::erase_if(action.trace.effects, [](const Effect& effect) {
    return effect.Changes() && std::ranges::any_of(effect.trail, RunsOnlyForBlankText);
  });
  if (dropped > 0 || std::ranges::any_of(action.control.path, CallsForBlankText))
    field.pattern = R"(\S)";
  if (dropped > 0 && !action.trace.Changes())
    action.trace.effects.push_back({.kind = Effect::Kind::kData, .name = "edit"});
}

}  // namespace toolsweep
