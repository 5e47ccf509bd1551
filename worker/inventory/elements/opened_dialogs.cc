#include "worker/inventory/elements/opened_dialogs.h"

#include <algorithm>
#include <utility>

#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/effects/libraries/angular/dialogs.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/syntax/annotations.h"

namespace toolsweep {
namespace {

/// The component that the trace opens before it changes anything; absent if there are several.
Node DialogOpenedFirst(const Trace& trace) {
  Node dialog;
  for (const Effect& effect : trace.effects) {
    if (effect.Changes()) break;
    if (!effect.Is(Effect::Kind::kState) || effect.name != kOpensDialog ||
        effect.value == nullptr || !effect.value->Is(Value::Kind::kFunction)) {
      continue;
    }
    if (dialog && dialog != effect.value->node) return {};
    dialog = effect.value->node;
  }
  return dialog;
}

/// Lower is more surely the way to go on; nothing for a way out.
std::optional<int> RankOfAnswer(Context& context, const Binding& binding, const Trace& trace) {
  static const NameSet kLeaving =
      "cancel* discard dismiss back no reject decline alternative close";
  static const NameSet kAgreeing = "confirm* save submit ok yes apply accept create add delete";
  if (std::ranges::all_of(trace.forwards, IsLifecycle)) return std::nullopt;
  if (binding.event == "onSubmit") return 0;
  if (binding.event != "onClick") return std::nullopt;
  std::string words = LabelOfControl(context, {binding.node}, Branches::kAll);
  for (Node node : binding.handlers.front().node.subtree()) {
    if (node.text() != "close" && node.text() != "closeDialog")
      words.append(" ").append(node.text());
  }
  if (HasWord(words, kLeaving) && !HasWord(words, "save submit")) return std::nullopt;
  return HasWord(words, kAgreeing) ? 1 : 2;
}

template <typename Visitor>
void ForEachHandledBinding(Context& context, Node component, const Visitor& visit) {
  for (Node node : component.subtree()) {
    for (Binding& binding : BindingsOfElement(node)) {
      if (binding.event != "onClick" && binding.event != "onSubmit") continue;
      Trace trace;
      for (const Operand& handler : binding.handlers) trace.Append(TraceHandler(context, handler));
      if (!binding.handlers.empty()) visit(binding, trace);
    }
  }
}

}  // namespace

std::optional<DialogAnswer> AnswerAwaitedBy(Context& context, const Control& opener,
                                            const Trace& opening) {
  std::optional<DialogAnswer> best;
  std::optional<int> best_rank;
  if (!opening.Changes() || !opener.IsPlainClick()) return best;
  ForEachHandledBinding(context, DialogOpenedFirst(opening),
                        [&](const Binding& binding, Trace& trace) {
                          const std::optional<int> rank = RankOfAnswer(context, binding, trace);
                          if (!rank || (best_rank && *best_rank < *rank)) return;
                          best_rank = rank;
                          best = DialogAnswer{FindControl(context, binding), std::move(trace)};
                        });
  return best;
}

Node OpenerOfDialog(Context& context, Node component) {
  Evaluator& evaluator = context.evaluator();
  const std::vector<Node> classes = ClassesBehind(evaluator, component.last());
  std::vector<Node> views;
  for (Node member : classes.empty() ? classes : MembersThatOpen(evaluator, classes.front())) {
    const Node view = AngularViewOf(evaluator, member.parent());
    if (view && std::ranges::count(views, view) == 0) views.push_back(view);
  }
  std::vector<Node> openers;
  for (Node view : views) {
    ForEachHandledBinding(context, view, [&](const Binding& binding, const Trace& trace) {
      if (binding.event == "onClick" && DialogOpenedFirst(trace) == component)
        openers.push_back(binding.node);
    });
  }
  return openers.size() == 1 ? openers.front() : Node();
}

}  // namespace toolsweep
