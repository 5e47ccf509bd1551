// https://vueuse.org/functions, and the like of it in Reka UI.
#include "worker/inventory/effects/libraries/vue/models.h"
#include "worker/syntax/cells.h"

namespace toolsweep {
namespace {

/// useLocalStorage(key, initial) and useRouteQuery(name, initial)
const Value* UseKeyedCell(Evaluator& evaluator, const Value& call) {
  return &BoxedCell(evaluator, call, evaluator.At(call.operands, 1));
}

void ChangeStoredCell(const LibraryCall& call) {
  call.tracer.Record(
      {.kind = Effect::Kind::kStorage, .name = "setItem", .value = &call.EarlierArgument(0)});
}

const Value* UseSearchParameters(Evaluator& evaluator, const Value& call) {
  return &Hold(evaluator, Evaluator::Unknown(), Value::Held::kPart, &call);
}

/// useVModel(props, name) is defineModel(name).
const Value* UseVModel(Evaluator& evaluator, const Value& call) {
  const Value& name = call.operands.size() > 1 ? evaluator.At(call.operands, 1)
                                               : StringValue(evaluator, "modelValue");
  return &evaluator.Call(Tied(evaluator, "vue", "models", {&evaluator.At(call.operands, 0)}),
                         OperandsOf(evaluator, {&name}));
}

void RunWhatWasGiven(const LibraryCall& call) { call.tracer.Invoke(call.EarlierArgument(0)); }

/// useFetch(url).post(body), which sends as soon as it is set up.
void RequestWithVueUse(const LibraryCall& call) {
  const Value* start = &call.callee;
  while (start->base != nullptr && start->path != "useFetch()") start = start->base;
  call.Request(Evaluator::Undefined(), call.evaluator().At(start->operands, 0), call.callee.text);
}

/// `useToggle(flag)` gives the toggle, and `useToggle(false)` the flag and the toggle.
void ToggleCell(const LibraryCall& call) {
  const Value* content = OptionInCell(call.EarlierArgument(0));
  call.tracer.Record({.kind = Effect::Kind::kState});
  if (content != nullptr) call.tracer.Invoke(call.Get(*content->cell, "set"));
}

/// `const [useCart, provideCart] = createContext()` injects what the calls of the second provide.
const Value* InjectFromContext(Evaluator& evaluator, const Value& call) {
  const Node made = LastCallIn(*call.base)->node;
  const std::string_view provider = made.parent().first().child(1).text();
  if (provider.empty()) return nullptr;
  std::vector<const Value*> values;
  for (const SourceFile* file : FilesHolding(evaluator.project(), made, provider)) {
    for (Node node : file->root().subtree()) {
      if (node.Is(Syntax::kCall) && node.first().text() == provider)
        values.push_back(&evaluator.Evaluate(node.child(1)));
    }
  }
  return values.empty() ? nullptr : &evaluator.Union(values);
}

/// Either function of `createInjectionState(create)` gives what `create` returns.
const Value* InjectState(Evaluator& evaluator, const Value& call) {
  const Value& create = evaluator.At(LastCallIn(*call.base)->operands, 0);
  return &evaluator.Call(create,
                         OperandsOf(evaluator, {&Evaluator::Unknown(), &Evaluator::Unknown()}));
}

}  // namespace

LibraryRules VueUseRules() {
  using enum Effect::Kind;
  const char* const vueuse = "@vueuse/*";
  return {
      {vueuse, "useLocalStorage useSessionStorage useStorage useIDBKeyval useDark useRouteQuery",
       Inert, UseKeyedCell},
      {vueuse, "useUrlSearchParams", Inert, UseSearchParameters},
      {vueuse,
       "useLocalStorage().set* useSessionStorage().set* useStorage().set* useIDBKeyval().set* "
       "useDark().set*",
       ChangeStoredCell},
      {vueuse, "useRouteQuery().set* useUrlSearchParams().set*", Causes<kView>},
      {"reka-ui radix-vue", "createContext().0", Inert, InjectFromContext},
      {vueuse, "createInjectionState().0 createInjectionState().1", Inert, InjectState},
      {vueuse, "useVModel", Inert, UseVModel},
      {vueuse,
       "useDebounceFn useThrottleFn createSharedComposable createGlobalState refDebounced "
       "toReactive",
       Inert, FirstArgument},
      {vueuse, "useAsyncState().execute useTimeoutFn().start", RunWhatWasGiven},
      {vueuse, "useToggle() useToggle().1", ToggleCell},
      {vueuse, "useClipboard().copy useShare().share", Causes<kClipboard>},
      {vueuse, "useFetch().post useFetch().put useFetch().patch useFetch().delete useFetch().get",
       RequestWithVueUse},
      {vueuse,
       "useFetch* createFetch* useAxios* useWebSocket* useEventBus* createEventHook* "
       "createInjectionState*",
       Unseen},
      {vueuse, "watch* whenever on* useEventListener", Inert},
      {vueuse, "*", Harmless},
  };
}

}  // namespace toolsweep
