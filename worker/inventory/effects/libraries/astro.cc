// Astro's actions and client router: https://docs.astro.build/en/guides/actions/
#include "worker/inventory/effects/library.h"
#include "worker/inventory/elements/form_actions.h"

namespace toolsweep {
namespace {

void CallAstroAction(const LibraryCall& call) {
  call.tracer.Record(RequestOfAstroAction(call.evaluator(), call.callee, call.tracer.site()));
}

void NavigateWithAstro(const LibraryCall& call) {
  call.tracer.Record(call.Argument(0).text.starts_with('?') ? Effect{.kind = Effect::Kind::kView}
                                                            : NavigationEffect(call.Argument(0)));
}

}  // namespace

LibraryRules AstroRules() {
  return {
      {"astro:actions", "*()*", Harmless},
      {"astro:actions", "actions.*", CallAstroAction},
      {"astro:transitions/client", "navigate", NavigateWithAstro},
      {"astro:*", "*", Harmless},
  };
}

}  // namespace toolsweep
