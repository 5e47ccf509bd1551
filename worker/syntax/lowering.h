// The shapes of JSX, for front ends to put their own constructs into. Each function appends one
// node. `span` is the construct in the source, so that lines and edits point at it.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "worker/syntax/markup_tree.h"
#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// Appends a part of the node that is being built.
using Part = std::function<void()>;

void AppendNode(TreeBuilder& builder, Syntax kind, Span span, std::string_view text,
                const Part& children);

/// `a.b.c`, where `a` may be `this`. Like every text given here, the names must outlive the tree:
/// literals, slices of the source, or what TreeBuilder::Keep returned.
void AppendPath(TreeBuilder& builder, Span span, std::initializer_list<std::string_view> names);

/// `a.b.c(arguments)`
void AppendCall(TreeBuilder& builder, Span span, std::initializer_list<std::string_view> callee,
                const Part& arguments = {});

/// The kParameters for `(a, b)`.
void AppendNamedParameters(TreeBuilder& builder, Span span,
                           std::initializer_list<std::string_view> names);

/// `(parameters) => body`, each of which is one node.
void AppendArrow(TreeBuilder& builder, Span span, const Part& parameters, const Part& body);

/// `keyword target = value`, where the keyword is "const" or "let".
void AppendVariable(TreeBuilder& builder, Span span, std::string_view keyword, const Part& target,
                    const Part& value);

/// `target = $event`
void AppendEventAssignment(TreeBuilder& builder, Span span, const Part& target);

/// `name="value"`
void AppendStringAttribute(TreeBuilder& builder, Span span, std::string_view name,
                           std::string_view value);

/// `import {exported as local} from specifier`
void AppendImport(TreeBuilder& builder, Span span, std::string_view specifier,
                  std::string_view exported, std::string_view local);

/// `export default function name(props) { statements; return <>markup</>; }`, where `props` is the
/// name of the parameter.
void AppendComponent(TreeBuilder& builder, std::string_view name, std::string_view props,
                     const Part& statements, const Part& markup);

/// True if it is capitalised or has a dot.
bool IsComponentTag(std::string_view tag);

/// An element called `tag`, which may be a component, and is a fragment if it is empty. `inside`
/// appends its attributes and then its content.
void AppendElement(TreeBuilder& builder, const MarkupNode& element, std::string_view tag,
                   const Part& inside);

/// `<>content</>`
void AppendFragment(TreeBuilder& builder, Span span, const Part& content);

/// `list.map((parameters) => row)`, each of which is one node.
void AppendLoop(TreeBuilder& builder, Span span, const Part& list, const Part& parameters,
                const Part& row);

/// A string, or a template if there are islands in it. `value` appends the expression of one.
void AppendInterpolated(TreeBuilder& builder, Span span, std::span<const Island> islands,
                        const std::function<void(const Island&)>& value);

/// What a template says about an event besides its handler.
struct EventModifiers {
  bool prevents_default = false;
  bool stops_propagation = false;
  /// The handler runs for this key only, such as "Enter".
  std::string_view key;
};

/// `($event) => { statements }`
void AppendHandler(TreeBuilder& builder, Span span, const EventModifiers& modifiers,
                   const Part& statements);

/// The two attributes `prop={target} event={($event) => target = $event}`.
void AppendTwoWayBinding(TreeBuilder& builder, Span span, std::string_view prop,
                         std::string_view event, const Part& target);

/// Appends a copy of `node`, which comes from TreeBuilder::Aside. Where `replace` returns true, it
/// has appended what stands for that node and all below it.
void AppendCopy(TreeBuilder& builder, Node node, const std::function<bool(Node)>& replace = {});

/// "onClick" for "click", "onKeyDown" for "keydown", "onItemSaved" for "item-saved".
std::string EventAttributeName(std::string_view event);

/// "UserCard" for "user-card", "user_card" and "userCard".
std::string ComponentName(std::string_view name);

/// The component that a file defines: "UserCard" for "user-card.vue" and "user-card/index.vue".
std::string ComponentNameOfFile(std::string_view path);

}  // namespace toolsweep
