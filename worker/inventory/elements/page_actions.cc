#include "worker/inventory/elements/page_actions.h"

#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/declared_requests.h"
#include "worker/inventory/elements/native_form.h"
#include "worker/inventory/elements/offline_pages.h"
#include "worker/inventory/elements/page_scripts.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// `call` is `x.submit()`, where `x` is a lookup or leads from the control to its own form.
Node FormSubmittedBy(Context& context, Node control, Node call) {
  for (Node found : ElementsOfLookup(context, control.file(),
                                     context.evaluator().Evaluate(call.first().first()))) {
    if (found.text() == "form") return found;
  }
  return control.text() == "form" ? control : FormAround(control);
}

bool SaysItWrites(Context& context, Node button) {
  static const NameSet kVerbs =
      "accept approve archive block delete follow like login log_in mark publish register reject "
      "remove resend restore revoke save send star subscribe unfollow unsubscribe upvote vote";
  return StartsWithWord(SplitWords(LabelOfControl(context, {button})), kVerbs);
}

}  // namespace

void WeighActionOfPage(Context& context, const Binding& binding, Trace& trace) {
  const Node element = binding.node;
  if (note::Of(element, "pattern") == note::kSomeText) LeaveOutEmptyCase(trace);
  WeighCallsOfOfflinePage(context, binding, trace);
  const Node around = FormAround(element);
  const bool fills_in_form =
      IsInputElement(element) && !IsNativeSubmitter(element) && AttributeOf(around, "method");
  bool submits_own_form = false;
  for (Effect& effect : trace.effects) {
    if (!effect.name.ends_with(".submit") && !effect.name.ends_with("requestSubmit")) continue;
    const Node form = FormSubmittedBy(context, element, effect.trail.back());
    if (!AttributeOf(form, "method") && !AttributeOf(form, "action")) continue;
    submits_own_form = submits_own_form || form == around;
    effect = SubmissionOf(context, form, MainSubmitterOf(form));
    effect.trail = {form};
  }
  if (fills_in_form && (submits_own_form || MainSubmitterOf(around))) {
    trace = {.effects = {{.kind = Effect::Kind::kFormValue, .trail = {element}}}};
  } else if (binding.handlers.empty() && trace.effects.empty() &&
             note::Has(element, note::kHooked) && EventOfDeclaredRequest(element).empty() &&
             !(around && IsNativeSubmitter(element)) && SaysItWrites(context, element)) {
    trace.effects.push_back({.name = std::string(kUnfoundScript), .trail = {element}});
  }
}

}  // namespace toolsweep
