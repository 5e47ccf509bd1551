// Questions about elements that hold for every front end.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "worker/inventory/context.h"
#include "worker/inventory/words.h"

namespace toolsweep {

/// An element, with the frame that binds the props of the component around it, if we came in
/// through a call site.
struct Placed {
  Node element;
  const Frame* frame = nullptr;
};

inline bool SameElement(const Placed& a, const Placed& b) { return a.element == b.element; }

/// An element of the browser, as opposed to a component.
bool IsHost(Node element);
/// The last word of the tag in lower case: "item" for `Menu.Item` and `DropdownMenuItem`.
std::string TagNoun(Node element);
/// Text, elements and expressions between the tags.
std::vector<Node> ContentOf(Node element);
/// The attribute as written on the element, not one that a spread brings.
Node AttributeOf(Node element, std::string_view name);

const Value& PropOf(Context& context, const Placed& placed, std::string_view name);
/// Empty unless it is a known string, number or boolean.
std::string_view ConstantProp(Context& context, const Placed& placed, std::string_view name);
/// Set, as `required` is with or without a value.
bool HasFlag(Context& context, const Placed& placed, std::string_view name);

/// The code of the component that an element renders.
struct Rendering {
  Node component;
  const Frame* frame = nullptr;  // Binds its props to the element's attributes.
};

/// Nothing for a host element or a component from outside the repository.
std::optional<Rendering> RenderingOf(Context& context, const Placed& placed);
/// The package that the tag comes from, if it is not the repository's own.
std::string_view PackageOf(Context& context, const Placed& placed);

/// True if `inner` spreads the props of `outer`, with `key` still among them.
bool Spreads(Context& context, const Placed& inner, Node outer, std::string_view key);

/// The element and each one that it hands `key` to by a spread, outermost first.
std::vector<Placed> FollowSpreads(Context& context, const Placed& placed, std::string_view key);

/// Where `const editor = <form />` or `const editor = () => <form />` is put into the page, if that
/// is one later place.
Node SoleUseOfMarkup(Node markup);

/// The nodes around an element, innermost first. Above a component that is rendered in only one
/// place, it goes on with that element.
std::vector<Node> Surroundings(Context& context, Node element);

/// The nearest form around an element, in its own file.
Node FormAround(Node element);
/// An element that is no control, so that a listener on it serves what is inside.
bool IsContainer(Node element);

/// The call `items.map(callback)`, if `function` is that callback.
Node MapCallOf(Node function);

}  // namespace toolsweep
