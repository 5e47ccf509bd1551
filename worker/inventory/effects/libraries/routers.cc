// React Router, Remix, Next's routers, TanStack Router and nuqs.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// Going to "?page=2" changes the view; going anywhere else is a link.
void Navigate(const LibraryCall& call) {
  const Value& target = call.Argument(0);
  const bool stays = target.text.starts_with('?') || target.text.starts_with(":pathname?") ||
                     (target.Is(Value::Kind::kObject) &&
                      call.Get(target, "search").kind != Value::Kind::kUndefined &&
                      call.Get(target, "to").Is(Value::Kind::kUndefined));
  call.tracer.Record({.kind = stays ? Effect::Kind::kView : Effect::Kind::kNavigation});
}

/// `event.currentTarget` in a handler that is written on a form without a method.
bool IsOwnGetForm(Node target) {
  const Node form = target.Enclosing(Syntax::kAttribute).parent();
  return target.text() == "currentTarget" && form.text() == "Form" &&
         !form.Find(Syntax::kAttribute, "method") && !form.Find(Syntax::kSpread, "");
}

/// submit(data, {method, action}) runs a route's action, or its loader for GET.
void SubmitToRoute(const LibraryCall& call) {
  const Value& method = call.Get(call.Argument(1), "method");
  // Without options the method is that of the form which is passed.
  const bool reads = call.Argument(0).Is(Value::Kind::kObject) ||
                     (!call.arguments.empty() && IsOwnGetForm(call.arguments.front().node));
  Effect effect =
      RequestEffect(method.Is(Value::Kind::kUndefined) && reads ? "GET" : method.string(),
                    call.Get(call.Argument(1), "action").string());
  effect.name = call.Get(call.Argument(0), "intent").string();
  call.tracer.Record(std::move(effect));
}

}  // namespace

LibraryRules RoutersRules() {
  using enum Effect::Kind;
  const char* const routers =
      "react-router react-router-dom @remix-run/react next/navigation next/router "
      "@tanstack/react-router wouter";
  return {
      {routers, "useSubmit() useFetcher().submit", SubmitToRoute},
      {routers, "useSearchParams().1 *.revalidate *.refresh *.load", Causes<kView>},
      {routers,
       "useNavigate() useRouter().push useRouter().replace useHistory().push useHistory().replace "
       "push replace *.navigate redirect",
       Navigate},
      {routers, "useOutletContext()* useLoaderData()* useRouteLoaderData()* useRouteContext()*",
       Unseen},
      {routers, "*", Harmless},
      {"nuqs", "useQueryState().1 useQueryStates().1", Causes<kView>},
      {"nuqs", "*", Harmless},
  };
}

}  // namespace toolsweep
