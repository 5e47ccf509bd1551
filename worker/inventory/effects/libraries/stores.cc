// Zustand, MobX, Redux, and wrappers around the browser's storage.
#include "support/text.h"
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
  static const NameSet kTyping = "field input";
  const bool is_slight = NamesPresentation(name) || HasWord(name, kTyping);
  call.tracer.Record({.kind = is_slight ? Effect::Kind::kDoubtful : Effect::Kind::kUnknown,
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

/// The second argument of `connect(state, actions)(Component)` in the component's file.
const Value& ConnectedActions(Evaluator& evaluator, Node component) {
  const SourceFile& file = component.file();
  for (Node node : (Contains(file.text(), "connect(") ? file.root() : Node()).subtree()) {
    if (!node.Is(Syntax::kCall) || !node.first().Is(Syntax::kCall) ||
        node.first().first().text() != "connect" ||
        !Contains(node.child(1).source(), NameOf(component))) {
      continue;
    }
    const Value& connect = evaluator.Evaluate(node.first());
    if (connect.package == "react-redux") return evaluator.At(connect.operands, 1);
  }
  return Evaluator::Undefined();
}

}  // namespace

bool InvokeInjectedProp(const LibraryCall& call) {
  Evaluator& evaluator = call.evaluator();
  const Value& actions = ConnectedActions(evaluator, call.callee.owner);
  if (actions.Is(Value::Kind::kUndefined)) return false;
  const Value& dispatch = evaluator.External("react-redux", "useDispatch()");
  const bool dispatches_itself = actions.Is(Value::Kind::kFunction);
  const Value& props =
      dispatches_itself ? evaluator.Call(actions, evaluator.Keep({{.value = &dispatch}})) : actions;
  const Value& prop = evaluator.Rebase(call.callee, props);
  if (prop.Is(Value::Kind::kUndefined)) return false;
  call.tracer.Invoke(prop, call.arguments);
  if (!dispatches_itself) {
    call.tracer.Invoke(dispatch,
                       evaluator.Keep({{.value = &evaluator.Call(prop, call.arguments)}}));
  }
  return true;
}

LibraryRules StoresRules() {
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
