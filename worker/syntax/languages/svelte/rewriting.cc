#include "worker/syntax/languages/svelte/rewriting.h"

#include <re2/re2.h>

#include "support/text.h"
#include "worker/syntax/languages/svelte/names.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {
namespace {

/// `$state(0)` and `$derived.by(f)` are runes even beside a variable called `state` or `derived`.
bool IsRuneCall(Node name) {
  static const RE2 kRunes(R"(\$(?:state|derived|effect|props|bindable|inspect|host))");
  static const RE2 kVariants("raw|snapshot|by|pre|root|id");
  const Node holder = name.parent();
  const Node callee =
      holder.Is(Syntax::kMember) && RE2::FullMatch(holder.text(), kVariants) ? holder : name;
  return callee.parent().Is(Syntax::kCall) && callee.parent().first() == callee &&
         RE2::FullMatch(name.text(), kRunes);
}

}  // namespace

Node ReactiveStatementIn(TreeBuilder& builder, Node statement) {
  const std::string_view code = builder.Slice(statement.span());
  const bool is_reactive = statement.Is(Syntax::kOther) && code.starts_with('$') &&
                           Trim(code.substr(1)).starts_with(':');
  return is_reactive ? statement.first() : Node();
}

SvelteRewriter::SvelteRewriter(TreeBuilder& builder, std::initializer_list<Node> scripts)
    : builder_(builder), props_{kSvelteProps, "props"} {
  for (Node script : scripts) {
    for (Node statement : script.children())
      NoteStatement(statement.Is(Syntax::kExport) ? statement.first() : statement);
  }
}

void SvelteRewriter::NoteStatement(Node statement) {
  if (statement.Is(Syntax::kFunction)) declared_.insert(statement.text());
  if (!statement.Is(Syntax::kImport) && !statement.Is(Syntax::kVariables)) return;
  for (Node part : statement.children()) {
    const Node target = part.first();
    for (Node name : target.subtree()) {
      if (name.Is(Syntax::kIdentifier)) declared_.insert(name.text());
    }
    if (part.child(1).first().text() == "createEventDispatcher") dispatchers_.insert(target.text());
  }
}

std::string_view SvelteRewriter::StoreOf(Node node) const {
  const std::string_view name = node.text();
  const bool reads_store = node.Is(Syntax::kIdentifier) && name.size() > 1 && name[0] == '$' &&
                           name[1] != '$' && name != "$event" && !IsDeclared(name) &&
                           !IsRuneCall(node);
  return reads_store ? name.substr(1) : std::string_view();
}

void SvelteRewriter::Copy(Node node) {
  AppendCopy(builder_, node, [this](Node part) { return Replace(part); });
}

void SvelteRewriter::AppendStoreValues() {
  for (const std::string_view name : store_values_) {
    AppendVariable(
        builder_, {}, "const", [&] { AppendPath(builder_, {}, {name}); },
        [&] {
          AppendCall(builder_, {}, {kSvelteStoreReader},
                     [&] { AppendPath(builder_, {}, {name.substr(1)}); });
        });
  }
}

bool SvelteRewriter::Replace(Node node) {
  const Span span = node.span();
  if (node.Is(Syntax::kAssign)) return ReplaceAssignment(node) || ReplaceBoundProp(node);
  if (node.Is(Syntax::kCall)) return ReplaceDispatch(node);
  if (node.Is(Syntax::kMember) && node.first().Is(Syntax::kIdentifier) &&
      props_.contains(node.first().text())) {
    AppendPath(builder_, span, {node.first().text(), SveltePropName(builder_, node.text())});
    return true;
  }
  if (!StoreOf(node).empty()) store_values_.insert(node.text());
  if (!node.Is(Syntax::kIdentifier) || node.text() != "$$restProps") return false;
  AppendPath(builder_, span, {kSvelteProps});
  return true;
}

/// Assigning to a part of a store's value sets the store as well.
bool SvelteRewriter::ReplaceAssignment(Node assignment) {
  const Node root = ChainRoot(assignment.first());
  const std::string_view store = StoreOf(root);
  if (store.empty()) return false;
  const Span span = assignment.span();
  const auto append_set = [&](Node value) {
    AppendCall(builder_, span, {store, "set"}, [&] { Copy(value); });
  };
  if (root == assignment.first() && assignment.text() == "=") {
    append_set(assignment.last());
    return true;
  }
  AppendNode(builder_, Syntax::kSequence, span, {}, [&] {
    AppendNode(builder_, Syntax::kAssign, span, assignment.text(), [&] {
      for (Node side : assignment.children()) Copy(side);
    });
    append_set(root);
  });
  return true;
}

bool SvelteRewriter::ReplaceBoundProp(Node assignment) {
  const auto bindable = bindables_.find(assignment.first().text());
  if (!assignment.first().Is(Syntax::kIdentifier) || assignment.last().text() != "$event" ||
      bindable == bindables_.end() || bindable->second.empty()) {
    return false;
  }
  const Span span = assignment.span();
  AppendNode(builder_, Syntax::kSequence, span, {}, [&] {
    AppendCopy(builder_, assignment);
    AppendCall(builder_, span, {kSvelteProps, bindable->second},
               [&] { AppendCopy(builder_, assignment.last()); });
  });
  return true;
}

bool SvelteRewriter::ReplaceDispatch(Node call) {
  const Node event = call.child(1);
  if (!call.first().Is(Syntax::kIdentifier) || !dispatchers_.contains(call.first().text()) ||
      !event.Is(Syntax::kString)) {
    return false;
  }
  const Span span = call.span();
  AppendCall(builder_, span, {kSvelteProps, builder_.Keep(EventAttributeName(event.text()))}, [&] {
    AppendNode(builder_, Syntax::kObject, span, {}, [&] {
      if (event.next())
        AppendNode(builder_, Syntax::kProperty, span, "detail", [&] { Copy(event.next()); });
    });
  });
  return true;
}

}  // namespace toolsweep
