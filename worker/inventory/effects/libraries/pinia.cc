// https://pinia.vuejs.org/core-concepts/
#include "worker/inventory/effects/libraries/vue/models.h"
#include "worker/syntax/cells.h"

namespace toolsweep {
namespace {

const Value& PiniaStoreMember(Evaluator& evaluator, const Value& store, std::string_view key) {
  const Value& definition = evaluator.At(store.operands, 0);
  const bool is_setup = definition.Is(Value::Kind::kFunction);
  if (key == "$state")
    return evaluator.Call(is_setup ? definition : evaluator.Get(definition, "state"), {});
  if (key.starts_with('$')) return evaluator.External("pinia", key);
  if (const Value* action =
          is_setup ? nullptr : KnownMember(evaluator, evaluator.Get(definition, "actions"), key))
    return BoundTo(evaluator, *action, store);
  if (const Value* getter =
          is_setup ? nullptr : KnownMember(evaluator, evaluator.Get(definition, "getters"), key))
    return ComputedValue(evaluator, *getter, &store);
  const Value& member = evaluator.Get(evaluator.Get(store, "$state"), key);
  const Value& options = is_setup ? evaluator.At(store.operands, 1) : definition;
  const bool persists = Truth(evaluator.Get(options, "persist")) != false;
  if (is_setup && (!persists || OptionInCell(member) == nullptr)) return member;
  return persists ? Hold(evaluator, member, Value::Held::kContent,
                         &Tied(evaluator, "pinia", "persisted", {}))
                  : ReactivePart(evaluator, member);
}

/// defineStore(id, definition, options), where the id may be part of the definition.
const Value* DefinePiniaStore(Evaluator& evaluator, const Value& call) {
  const Value& definition = evaluator.At(call.operands, call.operands.size() > 1 ? 1 : 0);
  if (definition.IsChain()) return nullptr;
  return &Tied(
      evaluator, "pinia", "store",
      {&Proxy(evaluator, PiniaStoreMember, {&definition, &evaluator.At(call.operands, 2)})});
}

const Value* UsePiniaStore(Evaluator& evaluator, const Value& call) {
  return &evaluator.At(call.base->operands, 0);
}

const Value& MappedPiniaMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  const Value* name = MappedName(evaluator, evaluator.At(proxy.operands, 1), key);
  if (name == nullptr) return Evaluator::Undefined();
  const Value& store = evaluator.Call(evaluator.At(proxy.operands, 0), {});
  const Value& member = name->string().empty()
                            ? evaluator.Call(*name, OperandsOf(evaluator, {&store}))
                            : evaluator.Get(store, name->string());
  // Held, so that it keeps the store as its `this` and is not taken for a getter.
  return IsHeld(member) ? member : Hold(evaluator, member, Value::Held::kContent, nullptr);
}

const Value* MapPiniaStore(Evaluator& evaluator, const Value& call) {
  return &Proxy(evaluator, MappedPiniaMember,
                {&evaluator.At(call.operands, 0), &evaluator.At(call.operands, 1)});
}

/// `mapStores(useCartStore)` gives `cartStore`.
const Value& MappedPiniaStore(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  for (const Operand& use : proxy.operands) {
    if (use.node.text() == "use" + Capitalise(std::string(key)))
      return evaluator.Call(evaluator.Evaluate(use), {});
  }
  return Evaluator::Undefined();
}

const Value* MapPiniaStores(Evaluator& evaluator, const Value& call) {
  return &evaluator.Make(
      {.kind = Value::Kind::kProxy, .operands = call.operands, .members = MappedPiniaStore});
}

}  // namespace

LibraryRules PiniaRules() {
  using enum Effect::Kind;
  return {
      {"pinia", "defineStore", Inert, DefinePiniaStore},
      {"pinia", "store()", Inert, UsePiniaStore},
      {"pinia", "storeToRefs", Inert, RefsOfFirstArgument},
      {"pinia", "mapActions mapState mapGetters mapWritableState", Inert, MapPiniaStore},
      {"pinia", "mapStores", Inert, MapPiniaStores},
      {"pinia", "persisted().*", Causes<kStorage>},
      {"pinia", "$patch $reset", Causes<kState>},
      {"pinia", "$*", Inert},
  };
}

}  // namespace toolsweep
