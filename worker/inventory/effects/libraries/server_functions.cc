// Functions that a framework runs on the server: TanStack Start, next-safe-action and zsa.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// const save = createServerFn({method: "POST"}).validator(schema).handler(code)
const Value* WithoutServerCode(Evaluator& evaluator, const Value& call) {
  Value function = call;
  // Else the code would be taken to run in the browser.
  function.operands = {};
  return &evaluator.Make(function);
}

void RunWrappedAction(const LibraryCall& call) {
  call.tracer.Invoke(call.EarlierArgument(0), call.arguments);
  call.tracer.InvokeCallbacks(LastCallIn(call.callee)->operands);
}

void CallServerFunction(const LibraryCall& call) {
  const Value& made = FirstStepIn(call.callee);
  const Value& method = call.Get(call.evaluator().At(made.operands, 0), "method");
  const Node definition = call.callee.node;
  const std::string_view name = definition.parent().first().text();
  Effect effect = RequestEffect(method.Is(Value::Kind::kUndefined) ? "GET" : method.string(), name);
  effect.path.clear();
  effect.name = name;
  effect.remote_code = definition.child(1);
  call.tracer.Record(std::move(effect));
}

}  // namespace

LibraryRules ServerFunctionsRules() {
  const char* const start = "@tanstack/react-start @tanstack/start @tanstack/solid-start";
  return {
      {start, "useServerFn", Inert, FirstArgument},
      {start, "*.handler", nullptr, WithoutServerCode},
      {start, "*.handler()", CallServerFunction},
      {"next-safe-action/* zsa-react", "*Action().execute*", RunWrappedAction},
      // The code that these were given has been taken for the request.
      {"next-safe-action zsa", "*.action() *.stateAction() *.handler()", Inert},
  };
}

}  // namespace toolsweep
