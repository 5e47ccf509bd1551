// NgRx (actions and effects, the signal store and the component store) and NGXS.
#include "support/text.h"
#include "worker/inventory/effects/collections.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/syntax/languages/angular/workspace.h"

namespace toolsweep {
namespace {

/// A kind of action, by its class or creator, or by its `type`.
struct NgrxAction {
  Node definition;
  /// Its name in a group of creators.
  std::string_view member;
  std::string_view type;

  bool IsKnown() const { return definition || !type.empty(); }
  bool Is(const NgrxAction& other) const {
    return (definition && definition == other.definition && member == other.member) ||
           (!type.empty() && type == other.type);
  }
};

/// Takes an action, its class, its creator or its type.
NgrxAction NgrxActionOf(Evaluator& evaluator, const Value& value) {
  using enum Value::Kind;
  if (value.Is(kString)) return {.type = value.text};
  if (value.Is(kClass)) return {value.node};
  if (value.Is(kInstance)) return {value.base->node, {}, evaluator.Get(value, "type").string()};
  if (value.Is(kObject)) return {.type = evaluator.Get(value, "type").string()};
  if (value.path == "createAction()")
    return {value.node, {}, evaluator.At(value.operands, 0).string()};
  const bool is_grouped = value.path.starts_with("createActionGroup().") && !value.is_call;
  return is_grouped ? NgrxAction{LastCallIn(value)->node, value.text} : NgrxAction();
}

/// The places where a file says which actions it answers.
struct NgrxListeners {
  NgrxListeners(Project& project, std::string_view path) {
    static const NameSet kFilters = "ofType ofAction* Action";
    for (Node node : project.Load(path).root().subtree()) {
      if (node.Is(Syntax::kCall) && kFilters.Has(node.first().text())) calls.push_back(node);
    }
  }

  std::vector<Node> calls;
};

bool ListensTo(Evaluator& evaluator, Node filter, const NgrxAction& action) {
  for (const Operand& argument : evaluator.ArgumentsOf(filter, nullptr)) {
    // Most are told apart by name, which spares the budget.
    if (!action.member.empty() && argument.node.Is(Syntax::kMember) &&
        argument.node.text() != action.member) {
      continue;
    }
    const Value& given = evaluator.Evaluate(argument);
    for (const Operand& one :
         given.Is(Value::Kind::kArray) ? given.operands : Operands(&argument, 1)) {
      if (action.Is(NgrxActionOf(evaluator, evaluator.Evaluate(one)))) return true;
    }
  }
  return false;
}

/// Runs the method after `@Action(...)`, or the stream around `ofType(...)`.
void RunListener(const LibraryCall& call, Node filter, const Value& action) {
  Evaluator& evaluator = call.evaluator();
  if (filter.parent().Is(Syntax::kUnary)) {
    Node method = filter.parent();
    while (method.Is(Syntax::kUnary)) method = method.next();
    const Value& context = evaluator.External("@ngxs/store", "StateContext()");
    return call.tracer.Invoke(evaluator.Evaluate(method),
                              evaluator.Keep({{.value = &context}, {.value = &action}}));
  }
  Node stream = filter;
  while (stream.parent().Is(Syntax::kCall) || stream.parent().Is(Syntax::kMember))
    stream = stream.parent();
  // A functional effect gets its services as the defaults of its parameters.
  const Node factory = stream.Enclosing(Syntax::kFunction);
  const bool is_factory = factory.parent().first().text() == "createEffect";
  call.tracer.RunCode(
      stream, is_factory ? evaluator.Enter(evaluator.Evaluate(factory), Operands()) : nullptr);
}

/// False if nothing but reducers sees the action.
bool RunListeners(const LibraryCall& call, const NgrxAction& kind, const Value& action) {
  Project& project = call.evaluator().project();
  bool is_answered = false;
  for (const std::string_view path : AngularWorkspace::Of(project).action_handlers()) {
    if (!kind.member.empty() && !Contains(project.Text(path), kind.member)) continue;
    for (Node filter : project.Derived<NgrxListeners>(path).calls) {
      if (!ListensTo(call.evaluator(), filter, kind)) continue;
      is_answered = true;
      RunListener(call, filter, action);
    }
  }
  return is_answered;
}

/// What an effect returns is dispatched in turn, so making an action counts as dispatching it.
void CreateNgrxAction(const LibraryCall& call) {
  if (call.tracer.site().parent().first().text() != "dispatch")
    RunListeners(call, NgrxActionOf(call.evaluator(), call.callee), Evaluator::Unknown());
}

void DispatchOneAction(const LibraryCall& call, const Value& action, Node written) {
  static const NameSet kTyping = "form field input";
  const bool is_created = action.Is(Value::Kind::kExternal) && action.is_call;
  const NgrxAction kind = NgrxActionOf(call.evaluator(), is_created ? *action.base : action);
  std::string name(written.first().text().empty() ? kind.type : written.first().text());
  if (name.empty()) name = "dispatch";
  const bool is_slight = NamesPresentation(name) || HasWord(name, kTyping);
  if (!kind.IsKnown()) {
    return call.tracer.Record(
        {.kind = is_slight ? Effect::Kind::kDoubtful : Effect::Kind::kUnknown, .name = name});
  }
  const bool is_answered = RunListeners(call, kind, action);
  call.tracer.Record({.kind = is_answered || is_slight ? Effect::Kind::kState : Effect::Kind::kData,
                      .name = name});
}

void DispatchNgrxActions(const LibraryCall& call) {
  const Value& given = call.Argument(0);
  for (const Operand& one : given.Is(Value::Kind::kArray) ? given.operands : call.arguments) {
    ForEachOption(call.evaluator().Evaluate(one),
                  [&](const Value& action) { DispatchOneAction(call, action, one.node); });
  }
}

/// Records each key of the objects in `code`, which describes the next state.
void RecordNextState(Tracer& tracer, Node code) {
  static const NameSet kEntityEdits =
      "addEntit* updateEntit* updateAllEntities removeEntit* append removeItem updateItem "
      "insertItem";
  for (Node node : code.subtree()) {
    if (node.Is(Syntax::kCall) && kEntityEdits.Has(node.first().text()))
      tracer.Record({.kind = Effect::Kind::kData, .name = std::string(node.first().text())});
    if (!node.Is(Syntax::kProperty)) continue;
    const bool is_data =
        ChangesCollection(node.last(), node.text()) && !NamesPresentation(node.text());
    tracer.Record({.kind = is_data ? Effect::Kind::kData : Effect::Kind::kState,
                   .name = std::string(node.text())});
  }
}

void PatchStoreState(const LibraryCall& call) {
  for (const Operand& argument : call.arguments) RecordNextState(call.tracer, argument.node);
}

void RunStoreUpdater(const LibraryCall& call) {
  for (const Operand& updater : call.callee.operands) RecordNextState(call.tracer, updater.node);
}

/// `rxMethod(pipe(...))`
void RunReactiveMethod(const LibraryCall& call) {
  for (const Operand& operators : call.callee.operands)
    call.tracer.RunCode(operators.node, operators.frame);
}

/// The last feature that has the member gives it.
const Value& MemberOfSignalStore(Evaluator& evaluator, const Value& store, std::string_view key) {
  for (std::size_t layer = store.operands.size(); layer-- > 0;) {
    const Value& member = evaluator.Get(evaluator.At(store.operands, layer), key);
    if (!member.Is(Value::Kind::kUndefined)) return member;
  }
  return evaluator.Get(evaluator.External("@ngrx/signals", "state"), key);
}

const Value& SignalStoreOf(Evaluator& evaluator, const std::vector<Operand>& layers) {
  return evaluator.Make({.kind = Value::Kind::kProxy,
                         .operands = evaluator.Keep(layers),
                         .members = MemberOfSignalStore});
}

/// Adds the members that each feature of a signal store gives it.
void AddStoreFeatures(Evaluator& evaluator, Operands features, std::vector<Operand>& layers) {
  const Evaluator::Question question(evaluator);
  for (const Operand& operand : question.exhausted() ? Operands() : features) {
    const Value& feature = evaluator.Evaluate(operand);
    if (feature.path == "signalStoreFeature()")
      AddStoreFeatures(evaluator, feature.operands, layers);
    if (feature.path != "withMethods()" && feature.path != "withProps()") continue;
    const Value& store = SignalStoreOf(evaluator, layers);
    layers.push_back({.value = &evaluator.Call(evaluator.At(feature.operands, 0),
                                               evaluator.Keep({{.value = &store}}))});
  }
}

const Value* MakeSignalStore(Evaluator& evaluator, const Value& call) {
  std::vector<Operand> layers;
  AddStoreFeatures(evaluator, call.base->operands, layers);
  return &SignalStoreOf(evaluator, layers);
}

}  // namespace

LibraryRules NgrxRules() {
  const char* const stores = "@ngrx/store @ngxs/store @ngrx/component-store";
  const char* const signals = "@ngrx/signals @ngrx/signals/*";
  return {
      {stores, "*.dispatch", DispatchNgrxActions},
      {stores, "createAction() createActionGroup().*", CreateNgrxAction},
      {stores, "*.setState *.patchState", PatchStoreState},
      {stores, "*.updater()", RunStoreUpdater},
      {stores, "*.updater *.effect", Inert},
      {signals, "signalStore()", Inert, MakeSignalStore},
      {signals, "patchState", PatchStoreState},
      {signals, "rxMethod()", RunReactiveMethod},
      {signals, "state.*().*", Unseen},
      {"@ngrx/data", "*.add *.update *.upsert *.delete", RemoteWrite},
      {"@ngrx/data", "*.getAll *.getByKey *.getWithQuery *.load *.setFilter",
       Causes<Effect::Kind::kView>},
      {"@ngrx/operators @ngrx/component-store", "tapResponse mapResponse",
       [](const LibraryCall& call) { call.tracer.InvokeObservers(call.arguments); }},
      {"@ngrx/* @ngxs/*", "*", Harmless},
  };
}

}  // namespace toolsweep
