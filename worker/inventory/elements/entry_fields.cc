#include "worker/inventory/elements/entry_fields.h"

#include <algorithm>

#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/control.h"

namespace toolsweep {
namespace {

bool AppendsToList(Node function) {
  for (Node node : function.subtree()) {
    if (node.Is(Syntax::kMember) && (node.text() == "push" || node.text() == "concat")) return true;
    if (node.Is(Syntax::kSpread) && node.parent().Is(Syntax::kArray)) return true;
  }
  return false;
}

}  // namespace

bool CollectsEntries(Context& context, Node input) {
  for (const Binding& binding : BindingsOfElement(input)) {
    if (!binding.event.starts_with("onKey") || binding.handlers.empty()) continue;
    const Trace& trace = TraceHandler(context, binding.handlers.front());
    const bool stays_local = trace.forwards.empty() &&
                             (trace.Main() == nullptr || trace.Main()->kind >= Effect::Kind::kData);
    if (stays_local && std::ranges::any_of(trace.functions, AppendsToList) &&
        FindControl(context, binding).commit == Commit::kEnter) {
      return true;
    }
  }
  return false;
}

}  // namespace toolsweep
