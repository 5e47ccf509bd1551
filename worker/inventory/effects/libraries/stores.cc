// Zustand, MobX, Redux, and wrappers around the browser's storage.
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"

namespace toolsweep {
namespace {

/// Calls `(set, get) => ({...})` the way the store does.
const Value& ZustandState(Evaluator& evaluator, const Value& store) {
  const Value* creator = &evaluator.At(store.operands, 0);
  bool persists = false;
  while (creator->Is(Value::Kind::kExternal) && creator->is_call) {
    persists = persists || creator->text == "persist";
    creator = &evaluator.At(creator->operands, 0);
  }
  const Value& get = evaluator.Get(store, "getState");
  const Value& set = evaluator.External("zustand", persists ? "setPersisted" : "set");
  return evaluator.Call(*creator, evaluator.Keep({{.value = &set}, {.value = &get}}));
}

/// useStore(), useStore(selector) and useStore.getState()
const Value* ReadZustandStore(Evaluator& evaluator, const Value& call) {
  const Value& store = *LastCallIn(*call.base);
  // In the curried create<T>()(creator), this call only hands over the creator.
  if (store.operands.empty()) return nullptr;
  const Value& state = ZustandState(evaluator, store);
  if (call.operands.empty()) return &state;
  return &evaluator.Call(evaluator.At(call.operands, 0), evaluator.Keep({{.value = &state}}));
}

void SetStoreState(const LibraryCall& call) {
  for (const std::string_view key : call.evaluator().Keys(call.Argument(0))) {
    call.tracer.Record({.kind = Effect::Kind::kState, .name = std::string(key)});
  }
}

/// A thunk is run. A plain action may reach middleware that we cannot see, so it stays unknown.
void DispatchToRedux(const LibraryCall& call) {
  const Value& action = call.Argument(0);
  if (action.Is(Value::Kind::kFunction)) {
    return call.tracer.Invoke(
        action, call.evaluator().Keep({{.value = &call.callee}, {.value = &Evaluator::Unknown()}}));
  }
  if (action.path.starts_with("createAsyncThunk()")) return;
  const std::string_view name = action.IsChain() ? action.text : call.Get(action, "type").string();
  call.tracer.Record(
      {.kind = NamesPresentation(name) ? Effect::Kind::kDoubtful : Effect::Kind::kUnknown,
       .name = name.empty() ? "dispatch" : std::string(name)});
}

void RunAsyncThunk(const LibraryCall& call) { call.tracer.Invoke(call.EarlierArgument(1)); }

void CallEndpoint(const LibraryCall& call) {
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite, .name = std::string(LastCallIn(call.callee)->text)});
}

const Value* LastArgument(Evaluator& evaluator, const Value& call) {
  return call.operands.empty() ? nullptr : &evaluator.Evaluate(call.operands.back());
}

}  // namespace

LibraryRules StoreRules() {
  using enum Effect::Kind;
  const char* const redux = "react-redux redux @reduxjs/toolkit*";
  return {
      {"zustand", "create() create()() () ()() *().getState", Inert, ReadZustandStore},
      {"zustand/*", "useShallow", Inert, FirstArgument},
      {"zustand", "setPersisted", Causes<kStorage>},
      {"zustand", "set *.setState", SetStoreState},
      {"mobx mobx-utils", "action flow computedFn", nullptr, LastArgument},
      {"mobx-react mobx-react-lite", "observer", Inert, FirstArgument},
      {"mobx mobx-utils", "observable toJS", Inert, FirstArgument},
      {"mobx mobx-utils", "*()*", Unseen},
      {"mobx mobx-utils", "*", Harmless},
      {redux, "useDispatch() useDispatch.withTypes()() *.dispatch", DispatchToRedux},
      {redux, "createAsyncThunk()", RunAsyncThunk},
      {redux, "*Mutation().0", CallEndpoint},
      {redux, "createSlice().actions.* createAction() useDispatch", Inert},
      {"js-cookie universal-cookie react-cookie idb-keyval localforage store2",
       "set* *.set remove* *.remove del clear useCookies().1 useCookies().2", Causes<kStorage>},
      {"usehooks-ts react-use @uidotdev/usehooks @mantine/hooks ahooks",
       "useLocalStorage().1 useSessionStorage().1 useLocalStorageState().1", Causes<kStorage>},
      {"next-themes remix-themes", "*.setTheme useTheme().1", Causes<kStorage>},
  };
}

}  // namespace toolsweep
