// Solid, which Astro's islands are often written in.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

void SetSolidSignal(const LibraryCall& call) {
  const Value* signal = LastCallIn(call.callee);
  call.tracer.Record({.kind = Effect::Kind::kState, .state = signal, .value = &call.Argument(0)});
  Harmless(call);
}

}  // namespace

LibraryRules SolidRules() {
  const char* const solid = "solid-js solid-js/*";
  return {
      {solid, "createSignal().1 createStore().1", SetSolidSignal},
      {solid, "createResource().1.refetch", Causes<Effect::Kind::kView>},
      {solid, "useContext()* createSignal().0()* splitProps()* mergeProps()*", Unseen},
      {solid, "*", Harmless},
  };
}

}  // namespace toolsweep
