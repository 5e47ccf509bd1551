#include "worker/inventory/tools/false_alarms.h"

#include <algorithm>

#include "worker/inventory/tools/subject.h"

namespace toolsweep {

bool CanBeSwitchedBack(const Action& action) {
  static const NameSet kUndoing =
      "disable restore unarchive unassign unblock unfavorite unfollow unlike unlock unmute unpin "
      "unpublish unstar unsubscribe unwatch";
  const Words label = SplitWords(action.label);
  const bool is_switch = action.control.is_toggle && TagNoun(action.binding.node) == "switch";
  // Nothing turns an account on again for someone who can no longer sign in.
  if (HasWord(action.label + " " + action.title, "account")) return false;
  // What is disabled by deleting it loses all that it held.
  const auto deletes = [](const Effect& effect) { return effect.method == "DELETE"; };
  if (!is_switch && HasWord(action.label, "disable") &&
      std::ranges::any_of(action.trace.effects, deletes))
    return false;
  return is_switch || (!label.empty() && kUndoing.Has(label.front())) ||
         label == Words{"move", "to", "trash"};
}

bool OnlyDropsFilters(const Action& action) {
  static const NameSet kFilters = "filter filters";
  static const NameSet kKept = "delete destroy saved";
  const auto deletes = [](const Effect& effect) {
    const bool is_kept = std::ranges::any_of(
        effect.names, [](const std::string& name) { return HasWord(name, kKept); });
    return is_kept || effect.method == "DELETE" || HasWord(effect.path, kKept) ||
           (effect.Is(Effect::Kind::kWrite) && effect.method != "PATCH");
  };
  const Effect* main = action.trace.Main();
  const bool is_of_filters = HasWord(action.label, kFilters) ||
                             HasWord(NameOfPlace(action.binding.node), kFilters) ||
                             (main != nullptr && HasWord(main->name, kFilters)) ||
                             std::ranges::any_of(action.trace.calls, [](std::string_view call) {
                               return call.starts_with("clear") && HasWord(call, kFilters);
                             });
  return is_of_filters && !HasWord(action.every_label, kKept) &&
         std::ranges::none_of(action.trace.effects, deletes);
}

bool RollsBack(const Effect& effect) {
  return std::ranges::any_of(effect.trail, [](Node call) {
    return call.Enclosing(Syntax::kCatch) || call.first().text() == "catch";
  });
}

}  // namespace toolsweep
