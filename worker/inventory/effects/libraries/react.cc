// React and Preact.
#include "support/paths.h"
#include "worker/inventory/effects/collections.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/syntax/usage.h"

namespace toolsweep {
namespace {

void SetState(const LibraryCall& call) {
  const Value* state = LastCallIn(call.callee);
  const std::string_view name = state->node.parent().first().first().text();
  const Node value = call.arguments.empty() ? Node() : call.arguments.front().node;
  const bool is_data = ChangesCollection(value, name) && !NamesPresentation(name);
  call.tracer.Record({.kind = is_data ? Effect::Kind::kData : Effect::Kind::kState,
                      .state = state,
                      .value = &call.Argument(0)});
  Harmless(call);
}

void SetClassState(const LibraryCall& call) {
  for (const std::string_view key : call.evaluator().Keys(call.Argument(0))) {
    call.tracer.Record({.kind = Effect::Kind::kState, .name = std::string(key)});
  }
  Harmless(call);
}

void DispatchToReducer(const LibraryCall& call) {
  const Value& type = call.Get(call.Argument(0), "type");
  const std::string name(type.IsConstant() ? type.text : "dispatch");
  call.tracer.Record({.kind = NamesPresentation(name) ? Effect::Kind::kState : Effect::Kind::kData,
                      .name = name,
                      .state = LastCallIn(call.callee)});
}

void RunFormAction(const LibraryCall& call) { call.tracer.Invoke(call.EarlierArgument(0)); }

/// The folder of the nearest package.json above a file.
std::string_view PackageFolderOf(const FileIndex& files, std::string_view path) {
  do {
    path = DirName(path);
  } while (!path.empty() && !files.Contains(JoinPath(path, "package.json")));
  return path;
}

void AddProvidedValues(Evaluator& evaluator, const SourceFile& file, const Value& context,
                       std::vector<const Value*>& values) {
  for (Node node : file.root().subtree()) {
    const Node value = node.Is(Syntax::kElement) ? node.Find(Syntax::kAttribute, "value") : Node();
    const Node tag = ChainRoot(node.first().first());
    if (value && tag.text() == context.node.parent().first().text() &&
        !node.text().ends_with("Consumer") && evaluator.Evaluate(tag).node == context.node) {
      values.push_back(&evaluator.Evaluate(value.first()));
    }
  }
}

/// What the context's providers supply: those of its own file, or else of its package.
const Value* ContextValue(Evaluator& evaluator, const Value& call) {
  constexpr std::size_t kMaxProviderFiles = 8;
  const Value& context = evaluator.At(call.operands, 0);
  if (context.path != "createContext()" || !context.node) return &Evaluator::Unknown();
  const SourceFile& home = context.node.file();
  std::vector<const Value*> values;
  AddProvidedValues(evaluator, home, context, values);
  if (values.empty()) {
    Project& project = evaluator.project();
    const std::vector<std::string_view>& paths =
        UsersOfTag(project, PackageFolderOf(project.files(), home.path()),
                   context.node.parent().first().text());
    if (paths.size() > kMaxProviderFiles) return &Evaluator::Unknown();
    for (const std::string_view path : paths)
      AddProvidedValues(evaluator, project.Load(path), context, values);
  }
  if (values.empty()) values = {&evaluator.At(context.operands, 0), &Evaluator::Unknown()};
  return &evaluator.Union(values);
}

/// Applies what follows `useRef().current` or `useState().0` in a chain to the held value.
const Value& Reach(Evaluator& evaluator, const Value& link, const Value& held) {
  if (link.path == "useRef().current" || link.path == "useState().0") return held;
  const Value& base = Reach(evaluator, *link.base, held);
  return link.is_call ? evaluator.Call(base, link.operands) : evaluator.Get(base, link.text);
}

/// A ref or a state that starts as a function or a store is taken to keep holding one like it.
void CallHeldValue(const LibraryCall& call) {
  const Value* hook = &call.callee;
  while (hook->path != "useRef()" && hook->path != "useState()") hook = hook->base;
  const Value* held = &call.evaluator().At(hook->operands, 0);
  if (hook->path == "useState()" && held->Is(Value::Kind::kFunction)) {
    held = &call.evaluator().Call(*held, {});
  }
  // A ref may be filled on the first render: `ref.current = createStore()`.
  const Node variable = hook->node.parent().first();
  for (Node assignment : hook->path == "useRef()" && held->Is(Value::Kind::kUndefined) && variable
                             ? variable.file().AssignmentsTo("current")
                             : std::span<const Node>()) {
    if (assignment.first().first().text() == variable.text() &&
        assignment.child(1).Is(Syntax::kCall))
      held = &call.evaluator().Evaluate(assignment.child(1));
  }
  const Value& target = Reach(call.evaluator(), call.callee, *held);
  if (target.Is(Value::Kind::kUndefined) || target.Is(Value::Kind::kUnknown)) {
    return Unseen(call);
  }
  call.tracer.Invoke(target, call.arguments);
}

}  // namespace

LibraryRules ReactRules() {
  const char* const react = "react react-dom react-dom/client preact preact/*";
  return {
      {react, "useState().1", SetState},
      {react, "useReducer().1", DispatchToReducer},
      {react, "*Component().setState", SetClassState},
      {react, "useActionState().1 useFormState().1", RunFormAction},
      {react, "useCallback memo forwardRef useEffectEvent", Inert, FirstArgument},
      {react, "useMemo", Inert, ResultOfFirstArgument},
      {react, "useContext use", Inert, ContextValue},
      {react, "useRef().current useRef().current.* useState().0.*", CallHeldValue},
      {react, "useSyncExternalStore()* useReducer().0* useDeferredValue()*", Unseen},
      {react, "*", Harmless},
  };
}

}  // namespace toolsweep
