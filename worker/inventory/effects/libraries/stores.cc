// Zustand, MobX, Valtio, and wrappers around the browser's storage.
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
  Evaluator& evaluator = call.evaluator();
  // set((state) => ({notes: [...state.notes, note]})) changes a collection.
  const bool derives = call.Argument(0).Is(Value::Kind::kFunction);
  const Operands unknown = evaluator.Keep({{.value = &Evaluator::Unknown()}});
  const Value& change = derives ? evaluator.Call(call.Argument(0), unknown) : call.Argument(0);
  for (const std::string_view key : evaluator.Keys(change)) {
    static const NameSet kRebuilding = "filter map concat";
    const Value& value = call.Get(change, key);
    const bool is_list = (value.Is(Value::Kind::kArray) && value.operands.size() > 1) ||
                         (value.is_call && kRebuilding.Has(value.text));
    const bool is_data = derives && is_list && !NamesPresentation(key);
    call.tracer.Record(
        {.kind = is_data ? Effect::Kind::kData : Effect::Kind::kState, .name = std::string(key)});
  }
}

const Value* LastArgument(Evaluator& evaluator, const Value& call) {
  return call.operands.empty() ? nullptr : &evaluator.Evaluate(call.operands.back());
}

}  // namespace

LibraryRules StoresRules() {
  using enum Effect::Kind;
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
      {"valtio", "proxy useSnapshot", Inert, FirstArgument},
      {"dexie idb",
       "*.add *.put *.update *.modify *.delete *.clear *.bulkAdd *.bulkPut *.bulkDelete",
       Causes<kStorage>},
      {"dexie idb", "*", Harmless},
      {"js-cookie universal-cookie react-cookie cookies-next tiny-cookie idb-keyval localforage "
       "store2",
       "set* *.set remove* *.remove del clear useCookies().1 useCookies().2", Causes<kStorage>},
      {"usehooks-ts react-use @uidotdev/usehooks @mantine/hooks ahooks",
       "useLocalStorage().1 useSessionStorage().1 useLocalStorageState().1", Causes<kStorage>},
      {"next-themes remix-themes", "*.setTheme useTheme().1", Causes<kStorage>},
  };
}

}  // namespace toolsweep
