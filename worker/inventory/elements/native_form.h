#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/bindings.h"

namespace toolsweep {

/// Stands for the code that must handle a control of a page, if none of its scripts is seen to.
inline constexpr std::string_view kUnfoundScript = "(a script that was not found)";

/// What the browser sends for a form. The button, which may be absent, can send it elsewhere.
Effect SubmissionOf(Context& context, Node form, Node button);

/// Adds the request that the browser, or a router's <Form>, makes when no script takes over.
void AddNativeSubmission(Context& context, const Binding& binding, Trace& trace);

/// A check that only sometimes stops the browser's own action does not count.
bool AlwaysPreventsDefault(const Trace& trace);

}  // namespace toolsweep
