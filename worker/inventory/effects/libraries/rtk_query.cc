// RTK Query: https://redux-toolkit.js.org/rtk-query/overview
#include "support/text.h"
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// "deleteNote" for `useDeleteNoteMutation()`, `endpoints.deleteNote.useMutation()` and
/// `endpoints.deleteNote.initiate`.
std::string NameOfEndpoint(const Value& callee) {
  for (const Value* link = &callee; link->base != nullptr; link = link->base) {
    if (!link->is_call && link->base->text == "endpoints") return std::string(link->text);
  }
  std::string_view hook = LastCallIn(callee)->text;
  for (const std::string_view start : {"use", "Lazy"}) {
    if (hook.starts_with(start)) hook.remove_prefix(start.size());
  }
  hook = hook.substr(0, hook.rfind(hook.ends_with("Query") ? "Query" : "Mutation"));
  return AsciiLower(hook.substr(0, 1)).append(hook.substr(hook.empty() ? 0 : 1));
}

/// The `build.mutation({...})` that `createApi` or `injectEndpoints` has under that name, or null.
const Value* DefinitionOfEndpoint(const LibraryCall& call, std::string_view name) {
  Evaluator& evaluator = call.evaluator();
  const Operands builder =
      evaluator.Keep({{.value = &evaluator.External("@reduxjs/toolkit", "build")}});
  for (const Value* link = &call.callee; link != nullptr; link = link->base) {
    const Value& endpoints = call.Get(evaluator.At(link->operands, 0), "endpoints");
    if (!endpoints.Is(Value::Kind::kFunction)) continue;
    const Value& definition = call.Get(evaluator.Call(endpoints, builder), evaluator.Keep(name));
    if (definition.is_call) return &definition;
  }
  return nullptr;
}

void CallEndpoint(const LibraryCall& call) {
  Evaluator& evaluator = call.evaluator();
  const std::string name = NameOfEndpoint(call.callee);
  const Value* definition = DefinitionOfEndpoint(call, name);
  const bool reads = definition != nullptr ? definition->text != "mutation"
                                           : Contains(call.callee.path, "Query()");
  const Value& options =
      definition != nullptr ? evaluator.At(definition->operands, 0) : Evaluator::Undefined();
  const Value& request = evaluator.Call(call.Get(options, "query"), call.arguments);
  const Value& url = request.Is(Value::Kind::kObject) ? call.Get(request, "url") : request;
  const bool has_url = url.Is(Value::Kind::kString) || url.Is(Value::Kind::kPattern);
  const Value& method =
      request.Is(Value::Kind::kObject) ? call.Get(request, "method") : Evaluator::Undefined();
  const bool is_get = has_url && method.Is(Value::Kind::kUndefined);
  Effect effect = RequestEffect(is_get ? "GET" : method.string(), has_url ? url.text : "");
  effect.name = name;
  if (!reads) effect.kind = Effect::Kind::kWrite;
  if (reads && effect.method.empty()) effect.kind = Effect::Kind::kRead;
  call.tracer.Record(std::move(effect));
  call.tracer.Invoke(call.Get(options, "queryFn"), call.arguments);
}

}  // namespace

LibraryRules RtkQueryRules() {
  const char* const toolkit = "@reduxjs/toolkit*";
  return {
      {toolkit, "*Mutation().0 *Query().0 *.initiate", CallEndpoint},
      {toolkit, "*Query().refetch *Query().fetchNextPage", Causes<Effect::Kind::kView>},
      {toolkit, "*Mutation().1.reset *.util.*", Inert},
  };
}

}  // namespace toolsweep
