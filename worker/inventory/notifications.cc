#include "worker/inventory/notifications.h"

#include <algorithm>

namespace toolsweep {

bool JoinNotifyingComponent(Context& context, Action& action) {
  const std::optional<Rendering> inside = RenderingOf(context, action.control.path.back());
  if (!inside || action.trace.Find(Effect::Kind::kWrite) == nullptr) return false;
  const bool is_direct = action.control.path.size() == 1;
  for (Node node : inside->component.subtree()) {
    for (const Binding& binding : BindingsOfElement(node)) {
      const Trace own = TraceBinding(context, binding, Callbacks::kNote);
      // Further down, the event may have another name.
      const bool notifies = is_direct ? std::ranges::count(own.forwards, action.binding.event) > 0
                                      : !own.forwards.empty();
      if (notifies)
        action.trace.effects.insert(action.trace.effects.end(), own.effects.begin(),
                                    own.effects.end());
    }
  }
  return true;
}

}  // namespace toolsweep
