// Apollo, urql, Relay and graphql-request.
#include <re2/re2.h>

#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// The text of gql`...`, of `graphql("...")` or of a plain string; empty if it cannot be seen.
std::string_view TextOfDocument(Evaluator& evaluator, const Operand& document) {
  const Value& value = evaluator.Evaluate(document);
  return value.is_call ? evaluator.At(value.operands, 0).text : value.text;
}

/// Named after the operation, else after the constant that holds it. The first field that it
/// selects says what the server does.
void SendDocument(const LibraryCall& call, const Operand& document, bool must_write) {
  static const RE2 kOperation(
      R"((?:^|[\s}])(query|mutation)\b\s*(\w*)[^{]*\{\s*(?:\w+\s*:\s*)?(\w*))", RE2::Latin1);
  std::string keyword;
  std::string field;
  Effect effect{.kind = Effect::Kind::kWrite, .method = "POST"};
  RE2::PartialMatch(TextOfDocument(call.evaluator(), document), kOperation, &keyword, &effect.name,
                    &field);
  if (keyword == "query" && !must_write) effect.kind = Effect::Kind::kRead;
  if (effect.name.empty()) effect.name = field;
  if (effect.name.empty() && document.node.Is(Syntax::kIdentifier)) {
    effect.name = document.node.text();
    RE2::Replace(&effect.name, "(?:Mutation|_MUTATION)?(?:Document)?$", "");
  }
  if (!field.empty()) effect.names = {field};
  call.tracer.Record(std::move(effect));
  Harmless(call);
}

/// const [run] = useMutation(document, {onCompleted})
void RunMutationHook(const LibraryCall& call) {
  const Operands given = LastCallIn(call.callee)->operands;
  SendDocument(call, given.empty() ? Operand() : given.front(), /*must_write=*/true);
  call.tracer.InvokeCallbacks(given);
}

/// client.mutate({mutation}), client.mutation(document), request(url, document) and the like.
Operand DocumentAmong(const LibraryCall& call) {
  for (const Operand& argument : call.arguments) {
    for (const char* key : {"mutation", "document"}) {
      if (const Node entry = argument.node.Find(Syntax::kProperty, key))
        return {entry.last(), argument.frame};
    }
  }
  const std::size_t position = call.callee.path == "request" || call.callee.path.empty() ? 1 : 0;
  return position < call.arguments.size() ? call.arguments[position] : Operand();
}

void SendMutation(const LibraryCall& call) {
  SendDocument(call, DocumentAmong(call), /*must_write=*/true);
}

void SendOperation(const LibraryCall& call) {
  SendDocument(call, DocumentAmong(call), /*must_write=*/false);
}

}  // namespace

LibraryRules GraphqlRules() {
  const char* const clients =
      "@apollo/client* @apollo/react-hooks react-apollo urql @urql/core react-relay* relay-runtime";
  return {
      {clients, "useMutation().0 useMutation().1", RunMutationHook},
      {clients, "*.mutate *.mutation commitMutation", SendMutation},
      {clients, "*.refetch *.fetchMore useLazyQuery().0 useQuery().1 *.query *.loadNext",
       Causes<Effect::Kind::kView>},
      {clients, "gql graphql *.toPromise *.cache.* *Store *.refetchQueries", Inert},
      {"graphql-request", "default request *.request *.rawRequest", SendOperation},
      {"graphql-request graphql-tag", "*", Inert},
  };
}

}  // namespace toolsweep
