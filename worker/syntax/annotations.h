// What types and decorators tell about objects whose making we cannot see.
#pragma once

#include <string_view>
#include <vector>

#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// An object of a class of the repository or of a package, made with arguments that are not known.
/// For an abstract class, it is of any class that extends it. Undefined if `type` is no class.
const Value& InstanceOfClass(Evaluator& evaluator, const Value& type);

/// The same for the class in the annotation of a field or a parameter, or in the type argument of a
/// call. The tree holds no types, so this reads the source when it is asked.
const Value& AnnotatedInstance(Evaluator& evaluator, Node annotated);

/// A typed field or getter keeps its class whatever is put into it, so this replaces what is not
/// known of `value` by what its first value or its annotation says.
const Value& NarrowedByType(Evaluator& evaluator, Node member, const Value& value);

/// True for the parameters of a constructor that something other than the app's code may supply:
/// those that declare a field, and all in a file with decorators.
bool IsInjectedParameter(Node parameter);

/// True for `set name(value) {}`.
bool IsSetter(Node method);

/// The expressions of the decorators of a method or field.
std::vector<Node> DecoratorsOf(Node member);

/// The value of a field once libraries have applied its decorators. Their models see the call
/// `decorator(instance, key, value)`.
const Value& DecoratedField(Evaluator& evaluator, const Value& instance, Node field,
                            const Value& value);

/// The instance whose method or field initialiser runs in `frame`, or null.
const Value* InstanceIn(const Frame* frame);

/// The class of an instance, then its base classes.
std::vector<Node> ClassesOf(Evaluator& evaluator, const Value& instance);

/// The classes whose members a template calls `this`; none for markup that has no class behind it.
std::vector<Node> ClassesBehind(Evaluator& evaluator, Node markup);

}  // namespace toolsweep
