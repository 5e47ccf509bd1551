#include "worker/inventory/promises.h"

#include <algorithm>
#include <utility>

#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/labels.h"
#include "worker/inventory/tools/gate_words.h"

namespace toolsweep {
namespace {

bool PromisesWrite(std::string_view label) {
  static const NameSet kVerbs =
      "accept approve archive buy decline delete destroy erase like logout log_out mark pay "
      "publish purge reject remove revoke send sign_out subscribe unsubscribe vote";
  static const NameSet kOfView = "filter filters search sort sorting column columns selection";
  Words words = SplitWords(label);
  if (!FindWord(words, kOfView).empty()) return false;
  return StartsWithWord(std::move(words), kVerbs) || !GateOfForeignLabel(label).empty();
}

bool MayWrite(const Effect& effect) {
  // Without a dot, npos + 1 is the start.
  const std::string_view name = std::string_view(effect.name).substr(effect.name.rfind('.') + 1);
  // Handing a result back to the code that opened a dialog, or editing a document.
  static const NameSet kLocal = "*.end *resolve *done editor.*";
  return effect.Is(Effect::Kind::kDoubtful) && !kLocal.Has(effect.name) &&
         !StartsLikeShowing(name) && !NamesPresentation(name) && !name.starts_with("reset");
}

}  // namespace

void WeighUnseenCalls(Context& context, const Binding& binding, Trace& trace) {
  // Marking a cache as stale is a side effect everywhere but behind "Refresh".
  static const NameSet kInvalidating = "invalidate* mutate";
  const bool invalidates = std::ranges::any_of(
      trace.calls, [](std::string_view name) { return kInvalidating.Has(name); });
  if (invalidates && !trace.IsSignificant() &&
      HasWord(LabelOfBinding(context, binding, Branches::kAtRest), "refresh reload"))
    trace.effects.push_back(
        {.kind = Effect::Kind::kView, .name = "refresh", .trail = {binding.node}});
  const auto unseen = std::find_if(trace.effects.begin(), trace.effects.end(), MayWrite);
  // A menu item's object is often built by a helper that only passes a handler on.
  if (trace.IsSignificant() || unseen == trace.effects.end() ||
      binding.kind == Binding::Kind::kMenuItem)
    return;
  if (binding.event == "onSubmit" ||
      PromisesWrite(LabelOfBinding(context, binding, Branches::kAtRest))) {
    unseen->kind = Effect::Kind::kUnknown;
    for (Node call : unseen->trail) unseen->names.emplace_back(call.first().text());
    unseen->names.push_back(unseen->name);
  }
}

void WeighReads(std::string_view label, Trace& trace) {
  static const NameSet kKeeping = "save create add update";
  if (trace.Find(Effect::Kind::kWrite) != nullptr) return;
  // Some servers start a job, or copy a record, on a GET.
  static const NameSet kJobs =
      "sync resync rescan reindex rebuild regenerate restart duplicate clone";
  const Words words = SplitWords(label);
  const bool starts_job = !words.empty() && kJobs.Has(words.front());
  for (Effect& effect : trace.effects) {
    // A POST to a search's address may as well keep that search.
    const bool keeps = effect.method == "POST" && !effect.path.empty() && HasWord(label, kKeeping);
    if (effect.Is(Effect::Kind::kRead) && (keeps || starts_job || PromisesWrite(label)))
      effect.kind = Effect::Kind::kWrite;
  }
}

}  // namespace toolsweep
