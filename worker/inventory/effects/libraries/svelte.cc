// Svelte's runes, stores and context, and the libraries of its world that keep state.
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/mentions.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxContextProviders = 8;

const Value* SecondArgument(Evaluator& evaluator, const Value& call) {
  return &evaluator.At(call.operands, 1);
}

/// A list or an object may have been changed in place since, so it is only a hint of the value.
const Value* StateValue(Evaluator& evaluator, const Value& call) {
  const Value& initial = evaluator.At(call.operands, 0);
  return initial.Is(Value::Kind::kUndefined) ? &Evaluator::Unknown() : &initial;
}

/// `get(store)`. A library's store stands for its value, so that the library's rules apply.
const Value* StoreValue(Evaluator& evaluator, const Value& call) {
  const Value& store = evaluator.At(call.operands, 0);
  if (!store.Is(Value::Kind::kExternal)) return nullptr;
  if (store.package != "svelte/store") return &store;
  if (store.path != "derived()") return nullptr;
  const std::vector<Operand> unknown(2, {.value = &Evaluator::Unknown()});
  const Value& derived = evaluator.Call(evaluator.At(store.operands, 1), evaluator.Keep(unknown));
  return derived.Is(Value::Kind::kFunction) ? &derived : nullptr;
}

/// The variable that holds what `creation` returns, or else the function that makes a store of it.
std::string_view NameOfStore(Node creation) {
  const Node holder = creation.parent();
  if (holder.Is(Syntax::kProperty)) return holder.text();
  if (holder.first().Is(Syntax::kIdentifier)) return holder.first().text();
  return NameOf(creation.Enclosing(Syntax::kFunction));
}

/// `todos.update((all) => [...all, todo])`, `$todos = $todos.filter(...)` or `all.push(todo)`.
bool RebuildsList(Node change) {
  static const NameSet kMethods = "filter map concat push unshift splice toSpliced";
  for (Node node : change.subtree()) {
    if (node.Is(Syntax::kSpread) && node.parent().Is(Syntax::kArray)) return true;
    if (node.Is(Syntax::kCall) && kMethods.Has(node.first().text())) return true;
  }
  return false;
}

/// What the store's own file subscribes to it, most often to keep it in storage.
void RunStoreSubscribers(const LibraryCall& call, Node creation) {
  for (Node node : creation.Enclosing(Syntax::kProgram).subtree()) {
    if (!node.Is(Syntax::kCall) || node.first().text() != "subscribe") continue;
    const Frame* frame = LastCallIn(call.callee)->operands.empty()
                             ? nullptr
                             : LastCallIn(call.callee)->operands.front().frame;
    const Value* store = LastCallIn(call.evaluator().Evaluate(node.first(), frame));
    if (store != nullptr && store->node == creation)
      call.tracer.Invoke(call.evaluator().Evaluate(node.child(1), frame));
  }
}

void SetSvelteStore(const LibraryCall& call) {
  static const NameSet kPassing = "notification* toast* alert* snackbar* flash banner* wizard";
  const Value* store = LastCallIn(call.callee);
  const std::string_view name = NameOfStore(store->node);
  const bool is_data = call.evaluator().At(store->operands, 0).Is(Value::Kind::kArray) &&
                       !call.arguments.empty() && RebuildsList(call.arguments.front().node) &&
                       !NamesPresentation(name) && !HasWord(name, kPassing);
  call.tracer.Record(
      {.kind = is_data ? Effect::Kind::kData : Effect::Kind::kState, .name = std::string(name)});
  Harmless(call);
  RunStoreSubscribers(call, store->node);
}

bool IsSameContextKey(const Value& left, const Value& right) {
  return left.IsConstant() ? left.text == right.text : left.node && left.node == right.node;
}

/// What the calls of `setter` provide in the file of `use`, or else in its package. `provided`
/// gives the value of a call, or an absent node if the call is about another context.
const Value* ProvidedContext(Evaluator& evaluator, Node use, std::string_view setter,
                             std::string_view hint, const std::function<Node(Node)>& provided) {
  Project& project = evaluator.project();
  std::vector<const Value*> values;
  const auto add_from = [&](const SourceFile& file) {
    for (Node node : file.root().subtree()) {
      if (!node.Is(Syntax::kCall) || node.first().text() != setter) continue;
      if (const Node value = provided(node)) values.push_back(&evaluator.Evaluate(value));
    }
  };
  add_from(use.file());
  if (!values.empty()) return &evaluator.Union(values);
  std::vector<std::string_view> paths = FilesMentioning(project, use.file().path(), setter);
  std::erase_if(paths, [&](std::string_view path) {
    return project.Text(path).find(hint) == std::string_view::npos;
  });
  if (paths.size() > kMaxContextProviders) return nullptr;
  for (const std::string_view path : paths) add_from(project.Load(path));
  return values.empty() ? nullptr : &evaluator.Union(values);
}

/// getContext(key)
const Value* KeyedContext(Evaluator& evaluator, const Value& call) {
  if (!call.node) return nullptr;
  const Value& key = evaluator.At(call.operands, 0);
  return ProvidedContext(evaluator, call.node, "setContext", call.node.child(1).text(),
                         [&](Node setting) {
                           const Value& other = evaluator.Evaluate(setting.child(1));
                           return IsSameContextKey(key, other) ? setting.child(2) : Node();
                         });
}

/// const [getUser, setUser] = createContext()
const Value* PairedContext(Evaluator& evaluator, const Value& call) {
  const Node creation = LastCallIn(*call.base)->node;
  const std::string_view setter = creation.parent().first().child(1).text();
  if (setter.empty()) return nullptr;
  return ProvidedContext(evaluator, creation, setter, setter,
                         [](Node setting) { return setting.child(1); });
}

}  // namespace

LibraryRules SvelteRules() {
  using enum Effect::Kind;
  return {
      {"global", "$state $state.raw $bindable", Inert, StateValue},
      {"global", "$derived $state.snapshot", Inert, FirstArgument},
      {"global", "$derived.by", Inert, ResultOfFirstArgument},
      {"global", "$effect $effect.* $inspect* $props.id", Harmless},
      {"svelte", "getContext", Inert, KeyedContext},
      {"svelte", "setContext", Inert, SecondArgument},
      {"svelte", "createContext().0", Inert, PairedContext},
      {"svelte", "untrack", Harmless, ResultOfFirstArgument},
      {"svelte", "getContext()* createContext().0()* createEventDispatcher() mount().*", Unseen},
      {"svelte/store", "get", Inert, StoreValue},
      {"svelte/store", "writable().set writable().update", SetSvelteStore},
      {"svelte/store", "get()* fromStore().current*", Unseen},
      {"svelte/store", "*", Inert},
      {"svelte svelte/*", "*", Harmless},
      {"svelte-persisted-store svelte-local-storage-store @macfja/svelte-persistent-store "
       "@nanostores/persistent",
       "*.set *.setKey *.update *.reset", Causes<kStorage>},
      {"nanostores", "*.set *.setKey", SetSvelteStore},
      {"mode-watcher", "setMode toggleMode resetMode setTheme", Causes<kStorage>},
      // Notifications, translation and widgets, whose handlers the app supplies itself.
      {"svelte-sonner svelte-french-toast svelte-hot-french-toast @zerodevx/svelte-toast "
       "svelte-i18n sveltekit-i18n typesafe-i18n* @inlang/* *paraglide* bits-ui @melt-ui/* melt* "
       "runed @skeletonlabs/* svelte-dnd-action mode-watcher sveltekit-flash-message*",
       "*", Harmless},
  };
}

}  // namespace toolsweep
