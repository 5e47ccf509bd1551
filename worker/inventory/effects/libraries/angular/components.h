// From an Angular component's class to its template, and to what its call sites pass.
#pragma once

#include <string>
#include <string_view>

#include "worker/inventory/effects/library.h"

namespace toolsweep {

/// The function that the class's template is lowered to; absent if it has no template.
Node AngularViewOf(Evaluator& evaluator, Node type);

/// The inputs and handlers that the component gets. Unknown if it has no template, as a directive.
const Value& AngularPropsOf(Evaluator& evaluator, const Value& instance);

/// How the template of `type` reads its input `name`: "name" or "name()". Empty unless the input is
/// certain to have a value, since the template's type check would fail otherwise.
std::string AngularInputInTemplate(Node type, std::string_view name);

/// The name that templates bind a field by, given the call that declares it as an input or output.
std::string_view AngularBindingName(Evaluator& evaluator, const Value& declaring, Node field);

/// Calls what the call sites of a component bind to its output `name`.
void EmitAngularOutput(Tracer& tracer, const Value& instance, std::string_view name,
                       Operands arguments);

/// True for a member of a class that is the only place where its data lives. In an app with a
/// server, a component only has copies and drafts.
bool IsAngularDataInMemory(Project& project, Node member);

/// True for the target of `todo.done = true` in such a class.
bool IsFieldOfAngularRecord(Project& project, Node target);

/// Records that the signal or subject whose method is called gets the first argument.
void SetAngularState(const LibraryCall& call);

}  // namespace toolsweep
