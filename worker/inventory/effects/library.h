// What we know about code outside the repository. Each file of libraries/ is a table of rules,
// and nothing else names a library.
#pragma once

#include <string_view>
#include <vector>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/words.h"

namespace toolsweep {

/// A handler calls something from a package.
struct LibraryCall {
  Tracer& tracer;
  const Value& callee;
  Operands arguments;

  Evaluator& evaluator() const { return tracer.evaluator(); }
  const Value& Argument(std::size_t position) const { return evaluator().At(arguments, position); }
  const Value& Get(const Value& object, std::string_view key) const {
    return evaluator().Get(object, key);
  }
  /// An argument of the nearest earlier call in the chain: `options` in `useX(options).run`.
  const Value& EarlierArgument(std::size_t position) const;
  /// Records a request for each method that it may have. An absent method is `fallback`.
  void Request(const Value& method, const Value& url, std::string_view fallback) const;
};

struct LibraryRule {
  /// Specifiers as imported. "global" stands for what the browser provides.
  NameSet packages;
  /// Paths of callees, from the package's default export: "create().post", "useForm().*".
  NameSet calls;
  /// What calling it does. Null leaves that to later rules.
  void (*effect)(const LibraryCall&) = nullptr;
  /// What it returns, if that is the app's own value. Null or a null result keeps the chain.
  const Value* (*value)(Evaluator&, const Value& call) = nullptr;
};

using LibraryRules = std::vector<LibraryRule>;

/// Applies the first rule that describes the call's effect; false if none does.
bool ApplyLibraryRule(const LibraryCall& call);

/// Runs a prop that a library's wrapper gives the component; false if none gives it.
bool InvokeInjectedProp(const LibraryCall& call);

/// The evaluator's model of libraries.
const Value* LibraryValue(Evaluator& evaluator, const Value& call);

/// The nearest link of a chain that is a call, or null.
const Value* LastCallIn(const Value& chain);
/// The link that follows a chain's start: `create()` in `create().use().run`. Else the start.
const Value& FirstStepIn(const Value& chain);

// Building blocks for rules.

/// Does nothing but call the functions that it is given.
void Harmless(const LibraryCall& call);
/// For the app's own objects that a library only hands back: they are as unknown as any other.
void Unseen(const LibraryCall& call);
/// Does nothing at all.
void Inert(const LibraryCall& call);
template <Effect::Kind kKind>
void Causes(const LibraryCall& call) {
  call.tracer.Record({.kind = kKind, .name = std::string(call.callee.text)});
  Harmless(call);
}
/// A write whose request is hidden, described by the chain's names.
void RemoteWrite(const LibraryCall& call);
const Value* FirstArgument(Evaluator& evaluator, const Value& call);
const Value* ResultOfFirstArgument(Evaluator& evaluator, const Value& call);

}  // namespace toolsweep
