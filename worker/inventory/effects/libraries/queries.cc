// TanStack Query, SWR and tRPC.
#include "worker/inventory/effects/library.h"

#include "support/text.h"

namespace toolsweep {
namespace {

/// The hook's own callbacks, then those given to the call.
void RunMutationCallbacks(const LibraryCall& call, const Value& options) {
  for (const char* name : {"onMutate", "onSuccess", "onSettled"}) {
    const Value& callback = call.Get(options, name);
    ForEachOption(callback, [&](const Value& option) {
      if (!option.Is(Value::Kind::kUnknown)) call.tracer.Invoke(option);
    });
  }
  Harmless(call);
}

/// "team.update" in createTRPCReact().team.update.useMutation().mutate
std::string ProcedureOf(const Value& callee) {
  static const NameSet kPlumbing = "*() mutate mutateAsync query fetch client";
  std::vector<std::string> names;
  for (const std::string_view name : Split(callee.path, '.')) {
    if (!kPlumbing.Has(name)) names.emplace_back(name);
  }
  return Join(names, ".");
}

void WriteProcedure(const LibraryCall& call, const Value& chain, const Value& options) {
  call.tracer.Record({.kind = Effect::Kind::kWrite, .name = ProcedureOf(chain), .method = "POST"});
  RunMutationCallbacks(call, options);
}

/// useMutation({mutationFn}), useMutation(fn, options) or useMutation(key, fn, options)
void Mutate(const LibraryCall& call) {
  const Value* options = &call.EarlierArgument(0);
  // Outside React the options may come from a function, so that they stay reactive.
  if (options->Is(Value::Kind::kFunction) && options->node.last().Is(Syntax::kObject))
    options = &call.evaluator().Call(*options, {});
  if (options->package.starts_with("@trpc/") && options->path.ends_with(".mutationOptions()"))
    return WriteProcedure(call, *options, call.evaluator().At(options->operands, 0));
  const Value* function = &call.Get(*options, "mutationFn");
  for (std::size_t position = 0; position < 2 && !options->Is(Value::Kind::kObject); ++position) {
    if (!call.EarlierArgument(position).Is(Value::Kind::kFunction)) continue;
    function = &call.EarlierArgument(position);
    options = &call.EarlierArgument(position + 1);
  }
  if (OptionOf(*function, Value::Kind::kFunction) != nullptr) {
    call.tracer.Invoke(*function, call.arguments.first(call.arguments.empty() ? 0 : 1));
  } else {
    // The function is a library's, or comes with options that a library makes.
    const Value& source = function->IsChain() ? *function : call.callee;
    call.tracer.Record({.name = ReplaceAll(source.path, "()", "")});
  }
  RunMutationCallbacks(call, *options);
}

/// useSWRMutation(key, fetcher).trigger(argument)
void TriggerSwrMutation(const LibraryCall& call) {
  call.tracer.Invoke(call.EarlierArgument(1),
                     call.evaluator().Keep(
                         {{.value = &call.EarlierArgument(0)}, {.value = &Evaluator::Unknown()}}));
  RunMutationCallbacks(call, call.EarlierArgument(2));
}

void MutateProcedure(const LibraryCall& call) {
  WriteProcedure(call, call.callee, call.EarlierArgument(0));
}

void QueryProcedure(const LibraryCall& call) {
  // A query that is named like a command, such as `sql.execute`, may well write.
  const std::string name = ProcedureOf(call.callee);
  const Words words = SplitWords(name.substr(name.rfind('.') + 1));
  const Effect::Kind kind = RequestEffect("GET", words.empty() ? "" : words.front()).kind;
  call.tracer.Record({.kind = kind, .name = name, .method = "GET"});
}

}  // namespace

LibraryRules QueriesRules() {
  using enum Effect::Kind;
  const char* const tanstack =
      "@tanstack/react-query react-query @tanstack/svelte-query @tanstack/solid-query";
  const char* const trpc = "@trpc/* trpc-svelte* trpc-nuxt*";
  const char* const reloads = "*.refetch *.refetchQueries *.fetchNextPage *.fetchPreviousPage";
  return {
      {tanstack, "*Mutation().mutate *Mutation().mutateAsync", Mutate},
      {tanstack, "queryOptions mutationOptions", Inert, FirstArgument},
      {tanstack, reloads, Causes<kView>},
      {tanstack, "*().data.*", Unseen},
      {"swr swr/*", "*().data.*", Unseen},
      // The query functions that the cache is handed only read.
      {tanstack, "*", Inert},
      {"swr/mutation", "*.trigger", TriggerSwrMutation},
      {"swr swr/*", "*.setSize", Causes<kView>},
      {"swr swr/*", "*", Harmless},
      {trpc, "*.mutate *.mutateAsync", MutateProcedure},
      {trpc, "*.query *.fetch", QueryProcedure},
      {trpc, reloads, Causes<kView>},
      {trpc, "*", Harmless},
  };
}

}  // namespace toolsweep
