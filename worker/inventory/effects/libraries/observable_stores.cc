// Stores that keep an app's data in memory and publish it as streams: Akita, Elf, RxAngular and
// Observable Store.
#include "support/paths.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"

namespace toolsweep {
namespace {

/// Such a store has no actions, so only its file and its keys say what it holds.
void UpdateObservableStore(const LibraryCall& call) {
  static const NameSet kSelecting = "filter* search sort* pagination";
  static const NameSet kShowing = "ui layout theme";
  std::string name(BaseName(call.tracer.site().file().path()));
  for (const std::string_view key : call.evaluator().Keys(call.Argument(0)))
    name.append(" ").append(key);
  Effect::Kind kind = Effect::Kind::kData;
  if (NamesPresentation(name) || HasWord(name, kShowing)) kind = Effect::Kind::kState;
  if (HasWord(name, kSelecting)) kind = Effect::Kind::kView;
  call.tracer.Record({.kind = kind, .name = std::string(call.callee.text)});
  Harmless(call);
}

}  // namespace

LibraryRules ObservableStoresRules() {
  const char* const stores =
      "@datorama/akita @ngneat/elf* @rx-angular/state* @codewithdan/observable-store";
  return {
      {stores, "*().update *().set *().setState *().add *().upsert* *().remove *().replace",
       UpdateObservableStore},
      {stores, "*", Harmless},
  };
}

}  // namespace toolsweep
