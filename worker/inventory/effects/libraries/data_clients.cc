// Clients that hide their requests: hosted back ends, sign-in and payment services.
#include "worker/inventory/effects/library.h"

#include "support/text.h"

namespace toolsweep {
namespace {

/// from("orders").delete()
void TableWrite(const LibraryCall& call) {
  const std::string table(call.EarlierArgument(0).string());
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite, .name = table + "." + std::string(call.callee.text)});
}

/// useMutation(api.notes.remove)
void CallConvexFunction(const LibraryCall& call) {
  const Node name = call.callee.operands.empty() ? Node() : call.callee.operands.front().node;
  call.tracer.Record({.kind = Effect::Kind::kWrite,
                      .name = std::string(name.first().text()).append(".").append(name.text())});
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
  return {
      {"@supabase/*", "*from().insert *from().update *from().upsert *from().delete", TableWrite},
      {"@supabase/*", "*.getUser *.getSession *from().select", Causes<kRead>},
      {"@supabase/*", "*insert().* *update().* *upsert().* *delete().* *select().* *.from",
       Harmless},
      {"firebase/firestore firebase/database firebase/storage",
       "add* set* update* delete* remove push upload*", RemoteWrite},
      {"@connectrpc/connect", "createClient().get* createClient().list*", Causes<kRead>},
      {"@connectrpc/connect", "createClient().*", RemoteWrite},
      {"convex/react", "useMutation() useAction()", CallConvexFunction},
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
