// Redux with its toolkit, thunks, sagas and middleware: https://redux.js.org/
#include <re2/re2.h>

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxReduxFiles = 200;

/// What may react to a plain action besides the reducers. Built for a package's folder.
struct ReduxListeners {
  ReduxListeners(Project& project, std::string_view folder) {
    static const RE2 kSigns(
        R"(\b(?:take(?:Every|Latest|Leading)|startListening|startAppListening|[sS]tore\.subscribe)\(|)"
        R"(\bnext\b[^=\n]*=>\s*(?:async\s*)?\(?\s*action\b)",
        RE2::Latin1);
    static const RE2 kOpaque(
        R"(["']redux-(?:saga|observable|logic|loop|offline|[\w-]*(?:api|axios|socket|fetch))|)"
        R"(\bstart\w*Listening\(|function\s*\(\s*next\b)",
        RE2::Latin1);
    std::size_t parsed = 0;
    for (const std::string& path : project.files().Under(folder)) {
      if (!IsParsable(path) || IsTestOrStory(path)) continue;
      has_opaque_middleware = project.Matches(path, kOpaque) || has_opaque_middleware;
      if (!project.Matches(path, kSigns)) continue;
      has_opaque_middleware = has_opaque_middleware || ++parsed > kMaxReduxFiles;
      if (parsed <= kMaxReduxFiles) AddFile(project.Load(path));
    }
  }

  void AddFile(const SourceFile& file) {
    static const NameSet kWatching = "takeEvery takeLatest takeLeading *Listening";
    for (Node node : file.root().subtree()) {
      const Node callee = node.Is(Syntax::kCall) ? node.first() : Node();
      if (kWatching.Has(callee.text())) watchers.push_back(node);
      if (callee.text() == "subscribe" && HasWord(callee.first().text(), "store"))
        subscribers.push_back(node.child(1));
      // store => next => action => ...
      if (node.Is(Syntax::kFunction) && node.first().first().first().text() == "next" &&
          node.parent().Is(Syntax::kFunction))
        middleware.push_back(node.parent());
    }
  }

  std::vector<Node> watchers;
  std::vector<Node> middleware;
  std::vector<Node> subscribers;
  /// An action that no watcher is known to take may still be sent to a server.
  bool has_opaque_middleware = false;
};

/// The `type` of an action, of its creator, or of the type's own constant. Empty if unknown.
std::string TypeOfAction(Evaluator& evaluator, const Value& action) {
  for (const Value* link = &action; link != nullptr && link->IsChain(); link = link->base) {
    if (link->path == "createAction()")
      return std::string(evaluator.At(link->operands, 0).string());
    if (link->base == nullptr || link->base->path != "createSlice().actions") continue;
    const Value& slice = evaluator.At(link->base->base->operands, 0);
    return std::string(evaluator.Get(slice, "name").string()).append("/").append(link->text);
  }
  if (action.Is(Value::Kind::kString)) return std::string(action.text);
  const Value& object = action.Is(Value::Kind::kFunction) ? evaluator.Call(action, {}) : action;
  return std::string(evaluator.Get(object, "type").string());
}

bool TakesAction(Evaluator& evaluator, const Value& pattern, std::string_view type) {
  const auto takes = [&](const Operand& one) {
    return TypeOfAction(evaluator, evaluator.Evaluate(one)) == type;
  };
  const bool is_list = pattern.Is(Value::Kind::kArray) || pattern.path == "isAnyOf()";
  return is_list ? std::any_of(pattern.operands.begin(), pattern.operands.end(), takes)
                 : takes({.value = &pattern});
}

const Value& ReduxStore(Evaluator& evaluator) { return evaluator.External("redux", "store"); }

/// True if a saga or a listener takes the action.
bool RunWatchers(const LibraryCall& call, const ReduxListeners& listeners, std::string_view type) {
  Evaluator& evaluator = call.evaluator();
  bool is_taken = false;
  for (Node watcher : listeners.watchers) {
    const Value& first = evaluator.Evaluate(watcher.child(1));
    const bool is_saga = bool(watcher.child(2));
    bool takes = is_saga && TakesAction(evaluator, first, type);
    for (const char* key : {"actionCreator", "type", "matcher"})
      takes = takes || (!is_saga && TakesAction(evaluator, call.Get(first, key), type));
    if (!takes) continue;
    is_taken = true;
    call.tracer.Invoke(is_saga ? evaluator.Evaluate(watcher.child(2)) : call.Get(first, "effect"),
                       evaluator.Keep({call.arguments.front(), {.value = &ReduxStore(evaluator)}}));
  }
  return is_taken;
}

/// What these dispatch in turn only reports their progress.
void RunMiddleware(const LibraryCall& call, const ReduxListeners& listeners) {
  Evaluator& evaluator = call.evaluator();
  const Operands inert = evaluator.Keep({{.value = &evaluator.External("redux", "middleware")}});
  for (Node middleware : listeners.middleware) {
    const Value& wrapped = evaluator.Call(evaluator.Evaluate(middleware), inert);
    call.tracer.Invoke(evaluator.Call(wrapped, inert), call.arguments);
  }
}

void DispatchPlainAction(const LibraryCall& call, const Value& action) {
  Evaluator& evaluator = call.evaluator();
  Project& project = evaluator.project();
  const auto& listeners = project.Derived<ReduxListeners>(
      project.resolver().packages().Owner(DirName(call.tracer.site().file().path())));
  const std::string type = TypeOfAction(evaluator, action);
  const bool is_taken = !type.empty() && RunWatchers(call, listeners, type);
  // Without a slash, npos + 1 is the start.
  std::string name = type.substr(type.rfind('/') + 1);
  if (name.empty()) name = action.IsChain() && !action.text.empty() ? action.text : "dispatch";
  static const NameSet kPassing = "field input loaded unloaded redirect";
  const bool is_slight = NamesPresentation(name) || HasWord(name, kPassing);
  const bool is_seen = !type.empty() && (is_taken || !listeners.has_opaque_middleware);
  if (is_seen) RunMiddleware(call, listeners);
  for (Node subscriber : is_slight ? std::vector<Node>() : listeners.subscribers)
    call.tracer.Invoke(evaluator.Evaluate(subscriber));

  using enum Effect::Kind;
  // Putting what was fetched into the store is part of reading it.
  static const NameSet kLoading = "fetch load get receive request success failure apply";
  const Effect::Kind if_seen = is_slight || is_taken || HasWord(name, kLoading) ? kState : kData;
  const Effect::Kind if_unseen = is_slight ? kDoubtful : kUnknown;
  call.tracer.Record({.kind = is_seen ? if_seen : if_unseen, .name = std::move(name)});
}

void DispatchToRedux(const LibraryCall& call) {
  ForEachOption(call.Argument(0), [&](const Value& action) {
    if (action.Is(Value::Kind::kFunction)) {
      call.tracer.Invoke(
          action,
          call.evaluator().Keep({{.value = &call.callee},
                                 {.value = &call.Get(ReduxStore(call.evaluator()), "getState")}}));
      return;
    }
    // These ran when they were made.
    static const NameSet kThunks = "createAsyncThunk* createApi()*";
    if (!kThunks.Has(action.path) && !action.Is(Value::Kind::kUndefined))
      DispatchPlainAction(call, action);
  });
}

/// Boxes the thunk's code, which would else be taken to run without its arguments as well.
const Value* MakeAsyncThunk(Evaluator& evaluator, const Value& call) {
  Value thunk = call;
  const Value& boxed = evaluator.Make({.kind = Value::Kind::kArray, .operands = call.operands});
  thunk.operands = evaluator.Keep({{.value = &evaluator.At(call.operands, 0)}, {.value = &boxed}});
  return &evaluator.Make(thunk);
}

void RunAsyncThunk(const LibraryCall& call) {
  Evaluator& evaluator = call.evaluator();
  call.tracer.Invoke(
      call.Get(call.EarlierArgument(1), "1"),
      evaluator.Keep({{.value = &call.Argument(0)}, {.value = &ReduxStore(evaluator)}}));
}

/// call(save, note) or call([api, api.save], note)
void CallFromSaga(const LibraryCall& call) {
  const Value& first = call.Argument(0);
  const Value* target = &first;
  if (first.Is(Value::Kind::kArray)) {
    const Value& method = call.Get(first, "1");
    target = method.IsConstant() ? &call.Get(call.Get(first, "0"), method.text) : &method;
  }
  if (!call.arguments.empty()) call.tracer.Invoke(*target, call.arguments.subspan(1));
}

/// The second argument of `connect(state, actions)(Component)` in the component's file.
const Value& ConnectedActions(Evaluator& evaluator, Node component) {
  const SourceFile& file = component.file();
  for (Node node : (file.Spells("connect(") ? file.root() : Node()).subtree()) {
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

LibraryRules ReduxRules() {
  const char* const redux = "react-redux redux @reduxjs/toolkit*";
  const char* const saga = "redux-saga/effects typed-redux-saga*";
  return {
      {"redux", "middleware*", Inert},
      {redux, "useDispatch() useDispatch.withTypes()() *.dispatch", DispatchToRedux},
      {redux, "createAsyncThunk createAsyncThunk.withTypes()", Inert, MakeAsyncThunk},
      {redux, "createAsyncThunk() createAsyncThunk.withTypes()()", RunAsyncThunk},
      {redux, "bindActionCreators", Inert, FirstArgument},
      {redux, "createSlice().actions.* createAction() useDispatch store.* *.unwrap unwrapResult",
       Inert},
      {saga, "call fork spawn", CallFromSaga},
      {saga, "*", Inert},
  };
}

}  // namespace toolsweep
