// Clients that hide their requests: GraphQL, hosted back ends, sign-in and payment services.
#include "worker/inventory/effects/library.h"

#include "support/text.h"

namespace toolsweep {
namespace {

/// "deleteUser" in gql`mutation deleteUser(...)`; empty for a query or an unseen document.
std::string MutationName(Evaluator& evaluator, const Value& document) {
  const std::string_view text =
      Trim(document.is_call ? evaluator.At(document.operands, 0).text : document.text);
  constexpr std::string_view kKeyword = "mutation";
  if (!text.starts_with(kKeyword)) return {};
  const std::string_view rest = text.substr(kKeyword.size());
  return std::string(Trim(rest.substr(0, rest.find_first_of("({", rest.find_first_not_of(" {")))));
}

void GraphqlMutation(const LibraryCall& call) {
  const Value& document = call.callee.text == "mutate" ? call.Get(call.Argument(0), "mutation")
                                                       : call.EarlierArgument(0);
  call.tracer.Record({.kind = Effect::Kind::kWrite,
                      .name = MutationName(call.evaluator(), document),
                      .method = "POST"});
  Harmless(call);
}

/// from("orders").delete()
void TableWrite(const LibraryCall& call) {
  const std::string table(call.EarlierArgument(0).string());
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite, .name = table + "." + std::string(call.callee.text)});
}

void AuthenticationCall(const LibraryCall& call) {
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite, .name = "auth." + ReplaceAll(call.callee.path, "()", "")});
  Harmless(call);
}

void PaymentCall(const LibraryCall& call) {
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite, .name = "payment." + std::string(call.callee.text)});
}

}  // namespace

LibraryRules DataClientsRules() {
  using enum Effect::Kind;
  const char* const graphql = "@apollo/client* @apollo/react-hooks urql";
  return {
      {graphql, "useMutation().0 useMutation().1 *.mutate", GraphqlMutation},
      {graphql, "*.refetch *.fetchMore useLazyQuery().0 *.query", Causes<kView>},
      {"@supabase/*", "*from().insert *from().update *from().upsert *from().delete", TableWrite},
      {"@supabase/*", "*.getUser *.getSession *from().select", Causes<kRead>},
      {"@supabase/*", "*insert().* *update().* *upsert().* *delete().* *select().* *.from",
       Harmless},
      {"firebase/firestore firebase/database firebase/storage",
       "add* set* update* delete* remove push upload*", RemoteWrite},
      {"@connectrpc/connect", "createClient().get* createClient().list*", Causes<kRead>},
      {"@connectrpc/connect", "createClient().*", RemoteWrite},
      {"convex/react", "useMutation() useAction()", RemoteWrite},
      {"next-auth/* firebase/auth @clerk/* @auth0/* better-auth/* react-query-auth "
       "react-oidc-context @simplewebauthn/browser @supabase/*",
       "*signIn* *signOut* *signUp* *login* *logout* *signin* *signout* *useLogin().mutate* "
       "*useLogout().mutate* *useRegister().mutate* *createUser* *updateUser start*",
       AuthenticationCall},
      {"@stripe/* @paypal/* @paddle/*", "*confirm* *create* *redirectToCheckout *Checkout.open",
       PaymentCall},
  };
}

}  // namespace toolsweep
