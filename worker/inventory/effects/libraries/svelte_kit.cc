// SvelteKit's navigation, enhanced forms and remote functions, and the form libraries built on
// them.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// "?page=2", or the page's own URL with other parameters.
bool KeepsPath(const Value& address) {
  static const NameSet kOwnAddress = "URL()* *page.url* *.url *.url.*";
  if (address.IsChain()) {
    const Value* made = &address;
    while (made->base != nullptr && made->path != "URL()") made = made->base;
    // With a second argument, the first one is another place.
    return kOwnAddress.Has(address.path) && (made->path != "URL()" || made->operands.size() == 1);
  }
  return address.text.starts_with('?') || address.text.starts_with(":pathname?") ||
         address.text.starts_with(":pathname:search");
}

void GoTo(const LibraryCall& call) {
  const Value& address = call.Argument(0);
  call.tracer.Record(KeepsPath(address) ? Effect{.kind = Effect::Kind::kView}
                                        : NavigationEffect(address));
}

/// The callback runs before the request, and the function that it returns after it. The request
/// itself is the form's.
void RunEnhancement(const LibraryCall& call) {
  ForEachOption(call.Argument(0), [&](const Value& callback) {
    call.tracer.Invoke(callback);
    if (!callback.Is(Value::Kind::kFunction)) return;
    const Operands event = call.evaluator().Keep({{.value = &Evaluator::Unknown()}});
    const Value* after = OptionOf(call.evaluator().Call(callback, event), Value::Kind::kFunction);
    if (after == nullptr) return;
    const Value& result = call.evaluator().External("$app/forms", "result");
    call.tracer.Invoke(*after, call.evaluator().Keep({{.value = &result}}));
  });
}

/// superForm(data, {onUpdate}) and createForm({onSubmit})
void RunFormOptions(const LibraryCall& call) {
  const Value& options = call.EarlierArgument(LastCallIn(call.callee)->text == "superForm" ? 1 : 0);
  for (const char* name : {"onSubmit", "onResult", "onUpdate", "onUpdated", "onSuccess"})
    call.tracer.Invoke(call.Get(options, name));
}

void SubmitSuperForm(const LibraryCall& call) {
  RunFormOptions(call);
  if (call.Get(call.EarlierArgument(1), "SPA").Is(Value::Kind::kUndefined))
    call.tracer.Record({.kind = Effect::Kind::kWrite, .method = "POST"});
}

/// `export const addLike = command(schema, async () => {...})`
template <Effect::Kind kKind>
void CallRemoteFunction(const LibraryCall& call) {
  const Node definition = FirstStepIn(call.callee).node;
  call.tracer.Record({.kind = kKind,
                      .name = std::string(definition.parent().first().text()),
                      .method = kKind == Effect::Kind::kWrite ? "POST" : "GET",
                      .remote_code = definition.last()});
}

}  // namespace

LibraryRules SvelteKitRules() {
  using enum Effect::Kind;
  const char* const superforms = "sveltekit-superforms sveltekit-superforms/*";
  return {
      {"$app/navigation", "goto", GoTo},
      {"$app/navigation", "invalidate invalidateAll refreshAll", Causes<kView>},
      {"$app/navigation", "pushState replaceState", Causes<kNavigation>},
      {"$app/forms", "enhance", RunEnhancement},
      {"$app/state $app/stores", "page.data.*", Unseen},
      {"$app/server", "command()", CallRemoteFunction<kWrite>},
      {"$app/server", "query() prerender()", CallRemoteFunction<kRead>},
      {"$app/server", "*.refresh", Causes<kView>},
      {"$app/* @sveltejs/kit", "*", Harmless},
      {"svelte-spa-router svelte-routing svelte-navigator @roxi/routify",
       "push replace navigate goto pop", GoTo},
      {"sveltekit-search-params", "*.set *.update", Causes<kView>},
      {superforms, "superForm().enhance", RunFormOptions},
      {superforms, "superForm().submit", SubmitSuperForm},
      {superforms, "*.set *.update *.reset", Causes<kFormValue>},
      {superforms, "*", Harmless},
      {"felte svelte-forms-lib", "createForm().form createForm().handleSubmit", RunFormOptions},
      {"felte svelte-forms-lib", "*.set* *.update* *.handleChange", Causes<kFormValue>},
      {"felte svelte-forms-lib", "*", Harmless},
  };
}

}  // namespace toolsweep
