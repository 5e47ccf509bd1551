#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string_view>

#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// Copies a component's code, and spells out what Svelte's compiler adds to it:
///
///     $user                   const $user = get(user)
///     $user = next            user.set(next)
///     bind:value={search}     search = $event, $$props.onSearchChange($event), for a prop
///     dispatch("save", note)  $$props.onSave({detail: note})
class SvelteRewriter {
 public:
  /// `scripts` hold the statements whose names the rest of the component sees.
  SvelteRewriter(TreeBuilder& builder, std::initializer_list<Node> scripts);

  bool IsDeclared(std::string_view name) const { return declared_.contains(name); }
  /// A variable that holds props, as `rest` does in `let {a, ...rest} = $props()`.
  void NoteProps(std::string_view name) { props_.insert(name); }

  /// A prop that the parent may bind, and the event by which it hears of a change.
  void NoteBindable(std::string_view name, std::string_view event) { bindables_[name] = event; }

  void Copy(Node node);
  /// Declares the value of each store that the code copied so far reads.
  void AppendStoreValues();

 private:
  void NoteStatement(Node statement);
  /// The store whose value `node` names, or empty.
  std::string_view StoreOf(Node node) const;
  bool Replace(Node node);
  bool ReplaceAssignment(Node assignment);
  bool ReplaceBoundProp(Node assignment);
  bool ReplaceDispatch(Node call);

  TreeBuilder& builder_;
  std::set<std::string_view> declared_;
  std::set<std::string_view> props_;
  std::map<std::string_view, std::string_view> bindables_;
  std::set<std::string_view> dispatchers_;
  std::set<std::string_view> store_values_;
};

/// The assignment in `$: total = a + b`, or any other statement after `$:`. Else absent.
Node ReactiveStatementIn(TreeBuilder& builder, Node statement);

}  // namespace toolsweep
