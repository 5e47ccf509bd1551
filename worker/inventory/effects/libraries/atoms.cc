// Jotai and Recoil: https://jotai.org/docs/core/atom
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"

namespace toolsweep {
namespace {

/// `values` are what the setter is given.
void SetAtom(const LibraryCall& call, const Value& atom, Operands values) {
  using enum Effect::Kind;
  Evaluator& evaluator = call.evaluator();
  if (!atom.Is(Value::Kind::kExternal) || !atom.is_call) return Unseen(call);
  const std::string name(atom.node.parent().first().text());
  if (atom.text == "atomWithStorage") return call.tracer.Record({.kind = kStorage, .name = name});
  const Value& initial = evaluator.At(atom.operands, 0);
  const Value& write = evaluator.At(atom.operands, 1);
  if (atom.text == "atom" && write.Is(Value::Kind::kFunction)) {
    std::vector<Operand> arguments = {{.value = &evaluator.External("jotai", "get")},
                                      {.value = &evaluator.External("jotai", "set")}};
    arguments.insert(arguments.end(), values.begin(), values.end());
    return call.tracer.Invoke(write, evaluator.Keep(arguments));
  }
  // Recoil's atoms take options, whose effects may send the value anywhere.
  const bool is_recoil = atom.package == "recoil";
  static const NameSet kPlain = "atom atomWithReset atomWithDefault atomWithImmer";
  if (!kPlain.Has(atom.text) ||
      (is_recoil && !call.Get(initial, "effects").Is(Value::Kind::kUndefined)))
    return Unseen(call);
  const bool is_list = (is_recoil ? call.Get(initial, "default") : initial).Is(Value::Kind::kArray);
  call.tracer.Record({.kind = is_list && !NamesPresentation(name) ? kData : kState, .name = name});
}

void SetAtomOfHook(const LibraryCall& call) {
  SetAtom(call, call.EarlierArgument(0), call.arguments);
}

void SetGivenAtom(const LibraryCall& call) {
  if (!call.arguments.empty()) SetAtom(call, call.Argument(0), call.arguments.subspan(1));
}

}  // namespace

LibraryRules AtomsRules() {
  const char* const packages = "jotai jotai/* recoil";
  return {
      {packages,
       "useAtom().1 useSetAtom() useResetAtom() useRecoilState().1 useSetRecoilState() "
       "useResetRecoilState()",
       SetAtomOfHook},
      {packages, "set *Store().set", SetGivenAtom},
      {packages, "get *Store().get", Inert},
  };
}

}  // namespace toolsweep
