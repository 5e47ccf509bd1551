#include "worker/inventory/elements/bound_reads.h"

#include <algorithm>
#include <span>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/subscribers.h"
#include "worker/inventory/elements/field.h"
#include "worker/syntax/element_hints.h"

namespace toolsweep {
namespace {

/// The control that an input is bound to by name. Its bound value is then the whole form group.
std::string_view ControlNameOf(Node bound) {
  const Node input = bound.parent().parent();
  const bool is_named =
      AttributeOf(input, kFieldHint).first().text().starts_with("[formcontrolname=");
  const std::string_view path = is_named ? AttributeOf(input, "name").first().text() : "";
  return path.substr(0, path.find('.'));
}

/// `use` is a chain from a form group, and `rest` what follows the group in it. False if it only
/// sets controls, or picks out another one.
bool ReadsControl(Node use, std::span<const std::string_view> rest, std::string_view control) {
  static const NameSet kSetting =
      "setValue patchValue reset markAs* enable disable setValidators setErrors "
      "updateValueAndValidity";
  if (rest.empty()) return true;
  // What follows `get("a")` or `["a"]` is judged where that is written.
  for (Node link = use; link; link = link.first()) {
    if (link.Is(Syntax::kCall) || link.Is(Syntax::kSubscript)) return false;
  }
  const Node holder = use.parent();
  const bool picks = holder.first() == use && holder.child(1).Is(Syntax::kString) &&
                     (rest.back() == "get" || holder.Is(Syntax::kSubscript));
  if (kSetting.Has(picks ? holder.parent().text() : rest.back())) return false;
  if (picks && rest.size() == 1) {
    const std::string_view picked = holder.child(1).text();
    return picked.substr(0, picked.find('.')) == control;
  }
  return rest.size() == 1 || rest.front() != "controls" || rest[1] == control;
}

/// True if `use` reads the bound value, a part of it, or the whole object that holds it.
bool ReadsBound(Node use, const StatePath& bound, std::string_view control) {
  const Node holder = use.parent();
  const bool is_name = use.Is(Syntax::kIdentifier) || use.Is(Syntax::kMember);
  const bool is_set = holder.Is(Syntax::kAssign) && holder.first() == use;
  if (!is_name || is_set || holder.Is(Syntax::kMember)) return false;
  StatePath path = StatePathOf(use);
  // A template may know `state.title` as `title`.
  if (path.size() > 1 && path[0] != bound[0] && (path[0] == "state" || path[0] == "data"))
    path.erase(path.begin());
  if (path.empty()) return false;
  const auto [in_use, in_bound] = std::ranges::mismatch(path, bound);
  if (in_bound == bound.end())
    return control.empty() || ReadsControl(use, {in_use, path.end()}, control);
  if (holder.Is(Syntax::kSubscript)) return false;
  const Node pattern = holder.Is(Syntax::kVariable) ? holder.first() : Node();
  return in_use == path.end() &&
         (!pattern.Is(Syntax::kObjectPattern) || pattern.Find(Syntax::kProperty, *in_bound));
}

/// Also looks one step behind variables, as in `const trimmed = title.trim()`.
bool MentionsBound(Node code, const StatePath& bound, std::string_view control,
                   bool follows_variables) {
  for (Node node : code.subtree()) {
    if (ReadsBound(node, bound, control)) return true;
    if (!follows_variables) continue;
    const Node variable = VariableOf(node);
    // A function counts if it ran, and then by itself.
    if (variable && !variable.child(1).Is(Syntax::kFunction) &&
        MentionsBound(variable.child(1), bound, control, false)) {
      return true;
    }
  }
  return false;
}

/// Loading the list again after a write reads the search box, which is no part of the write.
bool OnlyReloads(const Trace& trace, Node function) {
  bool reads = false;
  for (const Effect& effect : trace.effects) {
    if (std::ranges::none_of(effect.trail, [&](Node call) { return function.Contains(call); }))
      continue;
    if (effect.Is(Effect::Kind::kWrite) || effect.Is(Effect::Kind::kUnknown)) return false;
    reads = reads || effect.Is(Effect::Kind::kRead);
  }
  return reads && (trace.Find(Effect::Kind::kWrite) != nullptr ||
                   trace.Find(Effect::Kind::kUnknown) != nullptr);
}

/// An input that calls the same function whenever it changes is an action of its own.
bool SavesItself(const Trace& trace, Node input) {
  const auto is_saver = [&](Node name) {
    return std::ranges::any_of(trace.effects, [&](const Effect& effect) {
      return effect.Changes() && !name.text().empty() &&
             std::ranges::any_of(effect.trail, [&](Node call) {
               return NameOf(call.Enclosing(Syntax::kFunction)) == name.text();
             });
    });
  };
  for (Node attribute : input.children()) {
    if (!IsCallbackName(attribute.text()) || attribute.text().starts_with("onKey")) continue;
    for (Node node : attribute.subtree()) {
      if (node.Is(Syntax::kCall) ? is_saver(node.first())
                                 : node == attribute.first() && is_saver(node))
        return true;
    }
  }
  return false;
}

/// In the input's own file, in the class behind its template, or in the hook that hands out the
/// bound value.
bool SeesBound(Node function, Node bound) {
  if (&function.file() == &bound.file()) return true;
  const Node root = ChainRoot(bound);
  if (root.Is(Syntax::kThis) && root.file().Lookup("this", root) != nullptr)
    return function.Enclosing(Syntax::kClass) && !function.file().Spells("@Injectable(");
  const Declaration* declared = root.file().Lookup(root.text(), root);
  const Node hook =
      declared != nullptr ? declared->node.Enclosing(Syntax::kVariable).child(1) : Node();
  return hook.Is(Syntax::kCall) &&
         NameOf(function.Enclosing(Syntax::kFunction)) == hook.first().text();
}

}  // namespace

Node WholeDialogAround(Node node) {
  static const NameSet kDialogs = "dialog modal drawer";
  while (node && !(node.Is(Syntax::kElement) && kDialogs.Has(TagNoun(node)))) node = node.parent();
  return node;
}

bool IsMentionedBy(const Trace& trace, Node bound) {
  const StatePath path = StatePathOf(bound);
  return !path.empty() && std::ranges::any_of(trace.functions, [&](Node function) {
    return SeesBound(function, bound) && !OnlyReloads(trace, function) &&
           MentionsBound(function, path, ControlNameOf(bound), true);
  });
}

bool IsReadBy(const Trace& trace, Node control, Node input) {
  const bool is_apart =
      &control.file() == &input.file() && WholeDialogAround(control) != WholeDialogAround(input);
  return !is_apart && IsMentionedBy(trace, BoundValueOf(input)) && !SavesItself(trace, input);
}

}  // namespace toolsweep
