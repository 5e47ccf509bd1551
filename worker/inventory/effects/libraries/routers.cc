// React Router, Remix, Next's routers, TanStack Router and nuqs.
#include <re2/re2.h>

#include "support/text.h"
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// `withParams({page})`, `` `${pathname}?${params}` `` and the like keep the page.
bool RebuildsQuery(const Operand& target) {
  static const RE2 kCode(
      R"((?i)^(?:[\w.]*(?:params|query|search)\w*\(|`?(?:\$\{)?[\w.]*pathname\b.*\?))");
  // A query may also say which record, tab or dialog is open.
  static const RE2 kOpening(R"(\b(?:id|tab|modal|dialog)\b)");
  const std::string_view code = target.node.source();
  return RE2::PartialMatch(code, kCode) && !RE2::PartialMatch(code, kOpening);
}

/// Going to "?page=2" changes the view; going anywhere else is a link.
void Navigate(const LibraryCall& call) {
  const Value& target = call.Argument(0);
  const auto has = [&](std::string_view key) {
    return target.Is(Value::Kind::kObject) && !call.Get(target, key).Is(Value::Kind::kUndefined);
  };
  const Value& page = call.Get(target, has("to") ? "to" : "pathname");
  const bool keeps_page = (!has("to") && !has("pathname")) || page.text == "." ||
                          (page.IsChain() && page.text == "pathname");
  const bool stays = target.text.starts_with('?') || target.text.starts_with(":pathname?") ||
                     ((has("search") || has("query")) && keeps_page) ||
                     (!call.arguments.empty() && RebuildsQuery(call.arguments.front()));
  call.tracer.Record({.kind = stays ? Effect::Kind::kView : Effect::Kind::kNavigation});
}

/// `event.currentTarget` or `form`, in a component all of whose forms are sent by GET.
bool IsOwnGetForm(Node target) {
  bool has_form = false;
  for (Node form : ComponentAround(target).subtree()) {
    if (!form.Is(Syntax::kElement) || !AsciiLower(form.text()).ends_with("form")) continue;
    const Node method = form.Find(Syntax::kAttribute, "method");
    if ((method && AsciiLower(method.first().text()) != "get") || form.Find(Syntax::kSpread, ""))
      return false;
    has_form = true;
  }
  return has_form && (target.text() == "currentTarget" || target.text() == "form");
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
  for (const char* key : {"intent", "_action", "action"}) {
    if (effect.name.empty()) effect.name = call.Get(call.Argument(0), key).string();
  }
  call.tracer.Record(std::move(effect));
}

}  // namespace

LibraryRules RoutersRules() {
  using enum Effect::Kind;
  const char* const routers =
      "react-router react-router-dom @remix-run/react next/navigation next/router "
      "@tanstack/react-router wouter next-intl/navigation history";
  return {
      {routers, "useSubmit() useFetcher().submit", SubmitToRoute},
      {routers, "useSearchParams().1 *.revalidate *.refresh *.load", Causes<kView>},
      {routers,
       "useNavigate() *.useNavigate() useRouter().push useRouter().replace useHistory().push "
       "useHistory().replace *.useRouter().push *.useRouter().replace *History().push "
       "*History().replace push replace *.navigate redirect",
       Navigate},
      {routers, "useOutletContext()* useLoaderData()* useRouteLoaderData()* useRouteContext()*",
       Unseen},
      {routers, "*", Harmless},
      {"nuqs", "useQueryState().1 useQueryStates().1", Causes<kView>},
      {"nuqs", "*", Harmless},
  };
}

}  // namespace toolsweep
