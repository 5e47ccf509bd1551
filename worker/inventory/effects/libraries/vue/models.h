// What the rules for Vue and its libraries share.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "worker/inventory/effects/library.h"

namespace toolsweep {

using Members = const Value& (*)(Evaluator&, const Value& proxy, std::string_view key);

Operands OperandsOf(Evaluator& evaluator, std::initializer_list<const Value*> values);
const Value& Proxy(Evaluator& evaluator, Members members,
                   std::initializer_list<const Value*> operands, Node node = {});
/// A library's function that is tied to some values: rules know it as "name()".
const Value& Tied(Evaluator& evaluator, std::string_view package, std::string_view name,
                  std::initializer_list<const Value*> values);
const Value& StringValue(Evaluator& evaluator, std::string_view text);
/// Gives functions a `this`, except those that are held.
const Value& BoundTo(Evaluator& evaluator, const Value& function, const Value& self);

/// The member that an object certainly has, or null. A spread that we cannot see into gives none.
const Value* KnownMember(Evaluator& evaluator, const Value& object, std::string_view key);
/// What `names`, a list or a table of aliases, maps `key` to; null if it does not hold the key.
const Value* MappedName(Evaluator& evaluator, const Value& names, std::string_view key);

/// `content` as a part of a reactive object.
const Value& ReactivePart(Evaluator& evaluator, const Value& content);
/// The result of `ref(initial)`, for the library's `call` that makes such a cell.
const Value& BoxedCell(Evaluator& evaluator, const Value& call, const Value& initial);
/// The result of `toRefs(object)`, as a rule's value.
const Value* RefsOfFirstArgument(Evaluator& evaluator, const Value& call);
/// The result of `computed(definition)`, whose functions get `self` if that is not null.
const Value& ComputedValue(Evaluator& evaluator, const Value& definition, const Value* self);

/// The files of the package around `place` whose bytes hold both texts. A search for `common` is
/// kept, so it should be one of few. Empty if more than a few files match.
std::vector<const SourceFile*> FilesHolding(Project& project, Node place, std::string_view common,
                                            std::string_view particular = {});
/// The calls in those files of a function or method with one of those names.
std::vector<Node> CallsIn(const std::vector<const SourceFile*>& files, const NameSet& callees);

// instance.cc

/// `this` for the options and the props.
const Value& VueInstance(Evaluator& evaluator, const Value& options, const Value& props,
                         Node place);
/// The instance of the component around `place`, whoever renders it.
const Value& VueInstanceAround(Evaluator& evaluator, Node place);
/// What the template's `ref="name"` gives, in the component around `place`; null if there is none.
const Value* TemplateRef(Evaluator& evaluator, Node place, std::string_view name);

// globals.cc

/// What the app or a plugin gives every instance, such as `$api` or `$router`; null if nothing.
const Value* VueGlobalProperty(Evaluator& evaluator, Node place, std::string_view key);
/// What the package provides under the key that is written as `key`.
const Value& VueInjected(Evaluator& evaluator, Node place, std::string_view key);

}  // namespace toolsweep
