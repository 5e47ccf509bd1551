// Inertia, whose forms and router send requests that are answered with a page.
// https://inertiajs.com/manual-visits
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

void RecordInertiaVisit(const LibraryCall& call, std::string_view method, const Value& url) {
  Effect effect = RequestEffect(method, TextOfAddress(url));
  // Laravel's route("users.destroy")
  if (url.is_call && url.text == "route")
    effect.name = call.evaluator().At(url.operands, 0).string();
  // Without data to send, reading another page is following a link.
  const bool has_data = call.arguments.size() > 1 || LastCallIn(call.callee) != nullptr;
  if (effect.Is(Effect::Kind::kRead) && !has_data) effect.kind = Effect::Kind::kNavigation;
  call.tracer.Record(std::move(effect));
  Harmless(call);
}

void VisitByVerb(const LibraryCall& call) {
  RecordInertiaVisit(call, call.callee.text, call.Argument(0));
}

void VisitWithOptions(const LibraryCall& call) {
  ForEachOption(call.Get(call.Argument(1), "method"), [&](const Value& method) {
    RecordInertiaVisit(call, method.Is(Value::Kind::kUndefined) ? "GET" : method.string(),
                       call.Argument(0));
  });
}

/// form.submit(method, url)
void SubmitInertiaForm(const LibraryCall& call) {
  RecordInertiaVisit(call, call.Argument(0).string(), call.Argument(1));
}

}  // namespace

LibraryRules InertiaRules() {
  using enum Effect::Kind;
  const char* const inertia = "@inertiajs/*";
  return {
      {inertia, "usePage()*", Unseen},
      {inertia, "*.get *.post *.put *.patch *.delete", VisitByVerb},
      {inertia, "*.visit", VisitWithOptions},
      {inertia, "*.submit", SubmitInertiaForm},
      {inertia, "*.reload", Causes<kView>},
      {inertia, "*.reset *.setData", Causes<kFormValue>},
      {inertia, "*", Harmless},
  };
}

}  // namespace toolsweep
