// `this` in a component: its options, their mixins, and what Vue adds.
// https://vuejs.org/api/component-instance.html
#include "worker/inventory/effects/libraries/vue/models.h"
#include "worker/inventory/elements/markup.h"
#include "worker/syntax/cells.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// What a lowered component declares `this` to be; absent for other code.
Node InstanceExpressionAt(Node place) {
  const Declaration* declared = place ? place.file().Lookup("this", place) : nullptr;
  return declared != nullptr ? declared->node.next() : Node();
}

/// The second argument of `setup`, whose `emit` is the instance's `$emit`.
const Value& SetupContextMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  return evaluator.Get(evaluator.At(proxy.operands, 0), evaluator.Keep("$" + std::string(key)));
}

const Value& OptionsMember(Evaluator& evaluator, const Value& layer, std::string_view key);

/// One set of options, with `instance` as its `this`. A member that it lacks is undefined.
const Value& OptionsLayer(Evaluator& evaluator, const Value& options, const Value& instance) {
  const Node of_component = options.Is(Value::Kind::kFunction)
                                ? InstanceExpressionAt(options.node.last()).child(1)
                                : Node();
  return Proxy(evaluator, OptionsMember,
               {of_component ? &evaluator.Evaluate(of_component) : &options, &instance},
               instance.node);
}

/// The layers that the options inherit from, the strongest first.
const Value& BasesOfOptions(Evaluator& evaluator, const Value& options, const Value& instance) {
  std::vector<Operand> bases;
  const auto add = [&](const Value& base) {
    if (!base.IsChain() && !base.Is(Value::Kind::kUndefined))
      bases.insert(bases.begin(), {.value = &OptionsLayer(evaluator, base, instance)});
  };
  if (options.Is(Value::Kind::kObject)) add(evaluator.Get(options, "extends"));
  const Value& mixins =
      options.Is(Value::Kind::kObject) ? evaluator.Get(options, "mixins") : options;
  for (const Operand& mixin : mixins.Is(Value::Kind::kArray) ? mixins.operands : Operands())
    add(evaluator.Evaluate(mixin));
  return evaluator.Make({.kind = Value::Kind::kArray, .operands = evaluator.Keep(bases)});
}

/// What `created() { this.service = new Service(); }` puts there.
void AddAssignedToInstance(Evaluator& evaluator, Node options, std::string_view key,
                           std::vector<const Value*>& values) {
  for (Node assignment : options ? options.file().AssignmentsTo(key) : std::span<const Node>()) {
    const Node value = assignment.child(1);
    const bool is_callable =
        value.Is(Syntax::kNew) || value.Is(Syntax::kFunction) ||
        (value.Is(Syntax::kCall) && IsAmong(value.first().text(), "debounce throttle"));
    if (is_callable && assignment.first().first().Is(Syntax::kThis))
      values.push_back(&evaluator.Evaluate(value));
  }
}

const Value* OwnMemberOfOptions(Evaluator& evaluator, const Value& layer, std::string_view key) {
  const Value& options = evaluator.At(layer.operands, 0);
  const Value& instance = evaluator.At(layer.operands, 1);
  if (options.Is(Value::Kind::kClass)) {
    const Value* member = KnownMember(evaluator, evaluator.Call(options, {}), key);
    return member != nullptr ? &BoundTo(evaluator, *member, instance) : nullptr;
  }
  if (!options.Is(Value::Kind::kObject)) return nullptr;
  if (const Value* method = KnownMember(evaluator, evaluator.Get(options, "methods"), key))
    return &BoundTo(evaluator, *method, instance);
  if (const Value* computed = KnownMember(evaluator, evaluator.Get(options, "computed"), key)) {
    const bool is_definition =
        computed->Is(Value::Kind::kFunction) || computed->Is(Value::Kind::kObject);
    return is_definition && !IsHeld(*computed) ? &ComputedValue(evaluator, *computed, &instance)
                                               : computed;
  }
  if (const Value* given = KnownMember(evaluator, evaluator.Get(layer, "$setup"), key))
    return given;
  std::vector<const Value*> data;
  AddAssignedToInstance(evaluator, options.node, key, data);
  if (const Value* initial =
          data.empty() ? KnownMember(evaluator, evaluator.Get(layer, "$data"), key) : nullptr)
    data.push_back(initial);
  if (!data.empty()) return &ReactivePart(evaluator, evaluator.Union(data));
  const Value* injected = MappedName(evaluator, evaluator.Get(options, "inject"), key);
  if (injected == nullptr) return nullptr;
  return &VueInjected(evaluator, layer.node, injected->string().empty() ? key : injected->string());
}

const Value& OptionsMember(Evaluator& evaluator, const Value& layer, std::string_view key) {
  const Value& options = evaluator.At(layer.operands, 0);
  const Value& instance = evaluator.At(layer.operands, 1);
  if (key == "$bases") return BasesOfOptions(evaluator, options, instance);
  if (key == "$data") {
    const Value& data = evaluator.Get(options, "data");
    if (!data.Is(Value::Kind::kFunction)) return data;
    return evaluator.Call(BoundTo(evaluator, data, instance), OperandsOf(evaluator, {&instance}));
  }
  if (key == "$setup") {
    const Value& context = evaluator.Get(instance, "$context");
    return evaluator.Call(evaluator.Get(options, "setup"),
                          OperandsOf(evaluator, {&evaluator.At(instance.operands, 1), &context}));
  }
  if (const Value* own = OwnMemberOfOptions(evaluator, layer, key)) return *own;
  for (const Operand& base : evaluator.Get(layer, "$bases").operands) {
    const Value& inherited = evaluator.Get(*base.value, key);
    if (!inherited.Is(Value::Kind::kUndefined)) return inherited;
  }
  return Evaluator::Undefined();
}

/// The first argument of each such call in the package, as a list of mixins.
const Value& OptionsGivenTo(Evaluator& evaluator, Node place,
                            std::initializer_list<std::string_view> texts, const NameSet& callees) {
  std::vector<Operand> given;
  for (const std::string_view text : texts) {
    for (Node call : CallsIn(FilesHolding(evaluator.project(), place, text), callees))
      given.push_back({call.child(1)});
  }
  return evaluator.Make({.kind = Value::Kind::kArray, .operands = evaluator.Keep(given)});
}

/// A form's `submit`, or a method of an element or a library's widget. Without `proxy.node`, it may
/// as well be a component of the app.
const Value& WidgetMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  static const NameSet kOfAnyWidget = "validate* reset* clear* focus blur scroll* close hide $el";
  if (!proxy.node && !kOfAnyWidget.Has(key)) return evaluator.Get(Evaluator::Unknown(), key);
  const Node handler = AttributeOf(proxy.node, "onSubmit").first();
  if (handler && (key == "submit" || key == "requestSubmit")) return evaluator.Evaluate(handler);
  const bool picks_file = AttributeOf(proxy.node, "type").first().text() == "file";
  return evaluator.Get(evaluator.External("vue", picks_file ? "$el" : "widget"), key);
}

const Value& TemplateRefMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  const Value* target = TemplateRef(evaluator, proxy.node, key);
  return target != nullptr ? *target : Proxy(evaluator, WidgetMember, {});
}

/// `$parent` is taken to be any other component of the package that has such a method.
const Value& AncestorMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  if (key == "$parent") return proxy;
  std::vector<const Value*> methods;
  for (const SourceFile* file :
       FilesHolding(evaluator.project(), proxy.node, " " + std::string(key) + "(")) {
    const Node body = evaluator.project().FindExport(*file, "default").node.last();
    // A computed of that name may itself ask its parent, and so on through every sibling.
    const Node table =
        InstanceExpressionAt(body).child(1).Find(Syntax::kProperty, "methods").last();
    if (file == &proxy.node.file() || !table.Find(Syntax::kFunction, key)) continue;
    const Value& method = evaluator.Get(VueInstanceAround(evaluator, body), key);
    if (method.Is(Value::Kind::kFunction)) methods.push_back(&method);
  }
  return methods.empty() ? evaluator.Get(Evaluator::Unknown(), key) : evaluator.Union(methods);
}

const Value* BuiltInOfInstance(Evaluator& evaluator, const Value& instance, std::string_view key) {
  const Value& props = evaluator.At(instance.operands, 1);
  if (key == "$layer")
    return &OptionsLayer(evaluator, evaluator.At(instance.operands, 0), instance);
  if (key == "$mixins")
    return &OptionsLayer(evaluator, OptionsGivenTo(evaluator, instance.node, {".mixin("}, "mixin"),
                         instance);
  if (IsAmong(key, "$props $attrs $listeners $slots $scopedSlots")) return &props;
  // The root has no parent, and serves as an event bus.
  if (key == "$emit" && &props == &Evaluator::Unknown())
    return &evaluator.Get(Tied(evaluator, "vue", "", {}), key);
  if (key == "$emit") return &Tied(evaluator, "vue", "emitter", {&props});
  if (key == "$model") return &Tied(evaluator, "vue", "models", {&props});
  if (key == "$refs") return &Proxy(evaluator, TemplateRefMember, {}, instance.node);
  if (key == "$context") return &Proxy(evaluator, SetupContextMember, {&instance});
  if (key == "$parent") return &Proxy(evaluator, AncestorMember, {}, instance.node);
  if (key == "$root") {
    const Value& options =
        OptionsGivenTo(evaluator, instance.node, {"createApp(", "new Vue("}, "createApp Vue");
    return &VueInstance(evaluator, options, Evaluator::Unknown(), instance.node);
  }
  const bool is_vues =
      IsAmong(key, "$nextTick $watch $set $delete $forceUpdate $el $on $off $once $expose");
  return is_vues ? &evaluator.External("vue", key) : nullptr;
}

const Value& InstanceMember(Evaluator& evaluator, const Value& instance, std::string_view key) {
  if (const Value* own =
          key.starts_with('$') ? BuiltInOfInstance(evaluator, instance, key) : nullptr)
    return *own;
  for (const std::string_view layer : {"$layer", "$mixins"}) {
    const Value& member = evaluator.Get(evaluator.Get(instance, layer), key);
    if (!member.Is(Value::Kind::kUndefined)) return member;
  }
  if (const Value* global = VueGlobalProperty(evaluator, instance.node, key))
    return BoundTo(evaluator, *global, instance);
  // Props are data. What else is called must come from somewhere that we did not see.
  return evaluator.Get(
      key.starts_with('$') ? Evaluator::Unknown() : evaluator.At(instance.operands, 1), key);
}

/// What a component lets its parent call.
const Value& ExposedBy(Evaluator& evaluator, Node element) {
  const Value* component =
      OptionOf(evaluator.Evaluate(element.first().first()), Value::Kind::kFunction);
  const Node instance =
      InstanceExpressionAt(component != nullptr ? component->node.last() : Node());
  // A tag that nothing defines counts as coming from "vue".
  const std::string_view package = evaluator.Evaluate(element.first().first()).package;
  const bool is_foreign = IsHost(element) || (!package.empty() && package != "vue");
  if (!instance) return Proxy(evaluator, WidgetMember, {}, is_foreign ? element : Node());
  const Frame* frame =
      evaluator.Enter(*component, OperandsOf(evaluator, {&evaluator.PropsOf(element, nullptr)}));
  for (Node statement : component->node.last().children()) {
    if (statement.first().text() == "defineExpose")
      return evaluator.Evaluate(statement.child(1), frame);
  }
  return evaluator.Evaluate(instance, frame);
}

}  // namespace

const Value& VueInstance(Evaluator& evaluator, const Value& options, const Value& props,
                         Node place) {
  return Proxy(evaluator, InstanceMember, {&options, &props}, place);
}

const Value& VueInstanceAround(Evaluator& evaluator, Node place) {
  if (const Node instance = InstanceExpressionAt(place)) return evaluator.Evaluate(instance);
  return VueInstance(evaluator, Evaluator::Undefined(), Evaluator::Unknown(), place);
}

const Value* TemplateRef(Evaluator& evaluator, Node place, std::string_view name) {
  const Node markup = InstanceExpressionAt(place).Enclosing(Syntax::kBlock).last();
  for (Node node : markup.subtree()) {
    if (node.Is(Syntax::kAttribute) && node.text() == "ref" && node.first().text() == name)
      return &ExposedBy(evaluator, node.parent());
  }
  return nullptr;
}

}  // namespace toolsweep
