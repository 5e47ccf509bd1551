#include "worker/inventory/elements/asked_fields.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

bool CallsBrowsersPrompt(Node call) {
  const Node callee = call.first();
  if (!call.Is(Syntax::kCall) || callee.text() != "prompt") return false;
  return callee.Is(Syntax::kMember) ? callee.first().text() == "window"
                                    : call.file().Lookup("prompt", call) == nullptr;
}

bool MakesFileInput(Node assignment) {
  return assignment.Is(Syntax::kAssign) && assignment.first().text() == "type" &&
         assignment.last().Is(Syntax::kString) && assignment.last().text() == "file" &&
         Contains(assignment.Enclosing(Syntax::kFunction).source(), "createElement(");
}

}  // namespace

std::vector<Field> FieldsAskedByBrowser(const Trace& trace) {
  std::vector<Field> fields;
  const auto add = [&](std::string_view param, Field::Type type) {
    if (std::ranges::count(fields, param, &Field::param) == 0)
      fields.push_back({.param = std::string(param), .type = type, .is_required = true});
  };
  for (Node function : trace.functions) {
    const std::string_view code = function.source();
    if (!Contains(code, "prompt(") && !Contains(code, "createElement(")) continue;
    for (Node node : function.subtree()) {
      if (MakesFileInput(node)) add("file", Field::Type::kFile);
      if (!CallsBrowsersPrompt(node)) continue;
      const Node variable = node.Enclosing(Syntax::kVariable);
      const bool is_named = function.Contains(variable) && variable.first().Is(Syntax::kIdentifier);
      add(is_named ? variable.first().text() : "value", Field::Type::kString);
    }
  }
  return fields;
}

}  // namespace toolsweep
