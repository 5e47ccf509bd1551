// Vue itself. The calls `createInstance`, `emitter`, `models`, `setter`, `cell` and `widget` are
// ours: the front end and the model of an instance make them.
#include "worker/inventory/effects/libraries/vue/models.h"
#include "worker/syntax/cells.h"
#include "worker/syntax/languages/vue/names.h"

namespace toolsweep {
namespace {

const Value* MakeVueInstance(Evaluator& evaluator, const Value& call) {
  return &VueInstance(evaluator, evaluator.At(call.operands, 0), evaluator.At(call.operands, 1),
                      call.node);
}

/// The result of getCurrentInstance().
const Value& InternalInstanceMember(Evaluator& evaluator, const Value& proxy,
                                    std::string_view key) {
  const Value& instance = evaluator.At(proxy.operands, 0);
  if (key == "appContext" || key == "config") return proxy;
  return key == "emit" ? evaluator.Get(instance, "$emit") : instance;
}

const Value* CurrentVueInstance(Evaluator& evaluator, const Value& call) {
  return &Proxy(evaluator, InternalInstanceMember, {&VueInstanceAround(evaluator, call.node)});
}

const Value* MakeVueRef(Evaluator& evaluator, const Value& call) {
  const Value& initial = evaluator.At(call.operands, 0);
  const bool is_named = call.text == "useTemplateRef";
  const std::string_view name = is_named ? initial.string() : call.node.parent().first().text();
  const bool may_be_element = is_named || initial.Is(Value::Kind::kUndefined);
  if (const Value* element = may_be_element ? TemplateRef(evaluator, call.node, name) : nullptr)
    return &Hold(evaluator, *element, Value::Held::kBoxed, nullptr);
  return &BoxedCell(evaluator, call, is_named ? Evaluator::Undefined() : initial);
}

const Value* MakeReactive(Evaluator& evaluator, const Value& call) {
  return &ReactivePart(evaluator, evaluator.At(call.operands, 0));
}

const Value* MakeComputed(Evaluator& evaluator, const Value& call) {
  return &ComputedValue(evaluator, evaluator.At(call.operands, 0), nullptr);
}

/// toRef(props, "title") or toRef(() => props.title)
const Value* MakeRefTo(Evaluator& evaluator, const Value& call) {
  if (call.operands.size() > 1)
    return &evaluator.Get(*RefsOfFirstArgument(evaluator, call),
                          evaluator.At(call.operands, 1).string());
  return evaluator.At(call.operands, 0).Is(Value::Kind::kFunction) ? MakeComputed(evaluator, call)
                                                                   : MakeVueRef(evaluator, call);
}

const Value* UnwrapRef(Evaluator& evaluator, const Value& call) {
  const Value& given = evaluator.At(call.operands, 0);
  if (IsHeld(given)) return &evaluator.Get(given, "value");
  return call.text == "toValue" && given.Is(Value::Kind::kFunction) ? &evaluator.Call(given, {})
                                                                    : &given;
}

/// defineModel("title") reads the prop, and emits "update:title" when it is set.
const Value* MakeModel(Evaluator& evaluator, const Value& call) {
  const Value& props = evaluator.At(call.base->operands, 0);
  const std::string_view name = evaluator.At(call.operands, 0).string();
  const Value& listener =
      evaluator.Get(props, evaluator.Keep(VueEventProp("update:" + std::string(name))));
  return &Hold(evaluator, evaluator.Get(props, name), Value::Held::kBoxed,
               &Tied(evaluator, "vue", "setter", {&listener}));
}

const Value* InjectValue(Evaluator& evaluator, const Value& call) {
  // A symbol is known by the constant that holds it, and a string by how it is written here.
  const Value& key = evaluator.At(call.operands, 0);
  const Node name = key.is_call ? key.node.parent().first() : call.node.child(1);
  return &VueInjected(evaluator, call.node, name.text());
}

const Value* AsyncComponent(Evaluator& evaluator, const Value& call) {
  const Value& given = evaluator.At(call.operands, 0);
  const Value& loader = given.Is(Value::Kind::kObject) ? evaluator.Get(given, "loader") : given;
  return &evaluator.Get(evaluator.Call(loader, {}), "default");
}

void EmitToParent(const LibraryCall& call) {
  if (call.arguments.empty()) return;
  ForEachOption(call.Argument(0), [&](const Value& event) {
    const std::string prop = VueEventProp(event.string().empty() ? "event" : event.string());
    call.tracer.Invoke(call.Get(call.EarlierArgument(0), call.evaluator().Keep(prop)),
                       call.arguments.subspan(1));
  });
}

void RunSetter(const LibraryCall& call) {
  call.tracer.Invoke(call.EarlierArgument(0), call.arguments);
}

/// A widget shows itself, and an opener is known by the name of the ref.
void ShowWidget(const LibraryCall& call) {
  call.tracer.Record({.kind = Effect::Kind::kState,
                      .name = std::string(Unboxed(call.tracer.site().first().first()).text()),
                      .value = &call.evaluator().Make({Value::Kind::kBoolean, "true"})});
}

/// Vue.axios.post(url), as vue-axios and vue-resource provide it.
void RequestWithPlugin(const LibraryCall& call) {
  call.tracer.Invoke(call.evaluator().External("axios", call.callee.text), call.arguments);
}

}  // namespace

LibraryRules VueRules() {
  const char* const vue = "vue @vue/* @nuxtjs/composition-api vue-demi vue-class-component";
  return {
      {"@vue/apollo-*", "useMutation().mutate *.mutate", RemoteWrite},
      {"@vue/apollo-*", "*.refetch *.fetchMore *.load", Causes<Effect::Kind::kView>},
      {vue, "createInstance", Inert, MakeVueInstance},
      {vue, "getCurrentInstance", Inert, CurrentVueInstance},
      {vue, "defineComponent extend readonly shallowReadonly markRaw toRaw", Inert, FirstArgument},
      {vue, "defineAsyncComponent", Inert, AsyncComponent},
      {vue, "ref shallowRef useTemplateRef", Inert, MakeVueRef},
      {vue, "reactive shallowReactive observable", Inert, MakeReactive},
      {vue, "computed", Inert, MakeComputed},
      {vue, "toRefs", Inert, RefsOfFirstArgument},
      {vue, "toRef", Inert, MakeRefTo},
      {vue, "unref toValue", Inert, UnwrapRef},
      {vue, "inject", Inert, InjectValue},
      {vue, "models()", Inert, MakeModel},
      {vue, "emitter()", EmitToParent},
      {vue, "setter().set", RunSetter},
      // A composable that a handler calls sets these up; it does not run them.
      {vue, "*().set *().setPart watch* $watch on* provide", Inert},
      {vue, "widget.show* widget.open* widget.toggle*", ShowWidget},
      {vue, "widget.submit* widget.requestSubmit widget.click widget.save* widget.upload*", Unseen},
      {vue, "axios.* http.*", RequestWithPlugin},
      {vue, "*()*", Unseen},
      {vue,
       "widget.* $el.* $nextTick nextTick $set set $delete del $forceUpdate $on $off $once $expose "
       "h is* use* triggerRef resolve* create* render",
       Harmless},
  };
}

}  // namespace toolsweep
