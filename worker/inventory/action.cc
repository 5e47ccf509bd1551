#include "worker/inventory/action.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/form_fields.h"
#include "worker/inventory/elements/native_form.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/labels.h"

namespace toolsweep {
namespace {

Node FormAround(Node element) {
  for (Node node = element.parent(); node; node = node.parent()) {
    if (node.Is(Syntax::kElement) && TagNoun(node) == "form") return node;
  }
  return {};
}

Trace TraceBinding(Context& context, const Binding& binding, Callbacks callbacks) {
  Trace trace;
  for (const Operand& handler : binding.handlers)
    trace.Append(TraceHandler(context, handler, callbacks));
  if (binding.kind == Binding::Kind::kElement) AddNativeSubmission(context, binding, trace);
  return trace;
}

/// Says that data is searched, filtered, sorted or paged.
bool NamesViewChange(std::string_view name) {
  static const NameSet kSelecting =
      "search filter filters sort sorting order_by pagination paginate set_page page_index "
      "page_size "
      "per_page next_page previous_page prev_page current_page load_more set_query";
  static const NameSet kShowing =
      "open opened close show visible modal dialog dropdown menu expanded focus* ref get";
  // Not the methods of arrays.
  if (name == "filter" || name == "sort") return false;
  const Words words = SplitWords(name);
  return name == "query" || name == "page" ||
         (!FindWord(words, kSelecting).empty() && FindWord(words, kShowing).empty() &&
          !Contains(name, "Params"));
}

bool IsSearchInput(Context& context, Node element) {
  static const NameSet kSearching = "search filter";
  static const NameSet kHints = "type placeholder aria-label label name id";
  if (!element.Is(Syntax::kElement) || !IsInputElement(element)) return false;
  for (Node attribute : element.children()) {
    if (attribute.Is(Syntax::kAttribute) && kHints.Has(attribute.text()) &&
        HasWord(TextOf(context, attribute.first(), nullptr), kSearching)) {
      return true;
    }
  }
  return false;
}

bool IsSearchForm(Context& context, const Binding& binding) {
  if (binding.event != "onSubmit") return false;
  for (Node node : binding.node.subtree()) {
    if (IsSearchInput(context, node)) return true;
  }
  return false;
}

/// Setting state is an action only if the state selects data, which its name has to tell.
bool SelectsData(Context& context, const Binding& binding, const Trace& trace) {
  if (trace.Find(Effect::Kind::kFormValue) != nullptr ||
      trace.Find(Effect::Kind::kNavigation) != nullptr ||
      (FormAround(binding.node) && trace.Find(Effect::Kind::kView) == nullptr)) {
    return false;
  }
  const auto names_view = [](const Effect& effect) {
    return effect.Is(Effect::Kind::kState) && effect.trail.size() <= 2 &&
           NamesViewChange(effect.name);
  };
  return std::any_of(trace.calls.begin(), trace.calls.end(), NamesViewChange) ||
         std::any_of(trace.effects.begin(), trace.effects.end(), names_view) ||
         (!trace.functions.empty() &&
          (IsSearchInput(context, binding.node) || IsSearchForm(context, binding)));
}

std::string_view AskedOfParent(const Trace& trace) {
  const auto asked = std::find_if_not(trace.forwards.begin(), trace.forwards.end(), IsLifecycle);
  return asked == trace.forwards.end() ? std::string_view() : *asked;
}

std::string ReasonForNoTool(const Binding& binding, const Trace& trace) {
  if (binding.handlers.empty()) {
    if (binding.event == "onSubmit") return "has no submit handler of its own";
    return FormAround(binding.node) || AttributeOf(binding.node, "form")
               ? "belongs to a form"
               : "has no handler of its own";
  }
  if (!trace.forwards.empty()) {
    return fmt::format(
        "passes the event to {}; a call site that gives it an effect gets the tool",
        AskedOfParent(trace).empty() ? trace.forwards.front() : AskedOfParent(trace));
  }
  const Effect* main = trace.Main();
  switch (main != nullptr ? main->kind : Effect::Kind::kState) {
    case Effect::Kind::kDoubtful:
      return fmt::format("calls {}, which could not be followed and does not look like a write",
                         main->name);
    case Effect::Kind::kNavigation:
      return "only navigates";
    case Effect::Kind::kClipboard:
      return "only copies text";
    case Effect::Kind::kFormValue:
      return "only fills in a form";
    default:
      return "only changes what is shown";
  }
}

Mutation MutationOf(const Trace& trace) {
  using enum Effect::Kind;
  // What cannot be shown to be harmless counts as a write to the server.
  if (trace.Find(kWrite) != nullptr || trace.Find(kUnknown) != nullptr ||
      trace.Find(kDoubtful) != nullptr) {
    return Mutation::kServer;
  }
  // Asking a server where to go, and going there, starts something such as a checkout.
  if (trace.Find(kRead) != nullptr && trace.Find(kNavigation) != nullptr) return Mutation::kServer;
  return trace.Changes() ? Mutation::kClient : Mutation::kNone;
}

/// Reading data on the way to showing or hiding something is not worth a tool.
bool OnlyReadsInPassing(const Action& action) {
  static const NameSet kLeaving = "cancel close dismiss back";
  static const NameSet kRevealing = "open modal dialog";
  const auto reveals = [](const Effect& effect) {
    return effect.Is(Effect::Kind::kState) && effect.value != nullptr &&
           Truth(*effect.value) == true && HasWord(effect.name, kRevealing);
  };
  const Trace& trace = action.trace;
  return !trace.Changes() &&
         (HasWord(action.label, kLeaving) || trace.Find(Effect::Kind::kClipboard) != nullptr ||
          (action.control.commit == Commit::kClick &&
           std::any_of(trace.effects.begin(), trace.effects.end(), reveals)));
}

/// Completes the action, or returns why there is none.
std::string Judge(Context& context, Action& action) {
  const Binding& binding = action.binding;
  action.trace = TraceBinding(context, binding, Callbacks::kNote);
  if (!action.trace.IsSignificant() &&
      (!AskedOfParent(action.trace).empty() || !SelectsData(context, binding, action.trace))) {
    return ReasonForNoTool(binding, action.trace);
  }
  // The element acts by itself, so whatever its parents add is part of the same action.
  if (!action.trace.forwards.empty())
    action.trace = TraceBinding(context, binding, Callbacks::kFollow);

  action.control = FindControl(context, binding);
  if (action.control.only_notifies)
    return "is told of an action that the component's own tool performs";
  if (action.control.commit == Commit::kSubmit)
    action.submit_buttons = SubmitButtonsOf(context, action.control);
  action.label = LabelOfAction(context, action, Branches::kAtRest);
  if (OnlyReadsInPassing(action)) return "only changes what is shown";
  if (!action.trace.Changes() && action.control.commit == Commit::kOther &&
      IsInputElement(binding.node) && binding.event != "onChange" &&
      !IsSearchInput(context, binding.node)) {
    return "only narrows the options of an input";
  }
  action.every_label = LabelOfAction(context, action, Branches::kAll);
  for (const Placed& hop : action.control.path) {
    if (action.title.empty()) action.title = TitleAround(context, hop.element);
  }
  action.mutation = MutationOf(action.trace);
  action.fields = FindFields(context, action.control, action.trace);
  return {};
}

bool SameMainEffect(const Action& left, const Action& right) {
  const Effect* one = left.trace.Main();
  const Effect* other = right.trace.Main();
  return one != nullptr && other != nullptr && one->trail == other->trail;
}

/// The button beside a search box that makes the same call with "".
bool EmptiesInputOf(const Action& button, const Action& input) {
  if (button.mutation != Mutation::kNone || button.control.commit != Commit::kClick ||
      input.control.commit != Commit::kChange || input.mutation != Mutation::kNone) {
    return false;
  }
  for (Node node : button.binding.handlers.empty()
                       ? Node().subtree()
                       : button.binding.handlers.front().node.subtree()) {
    const bool passes_nothing =
        node.Is(Syntax::kCall) && node.child(1).Is(Syntax::kString) && node.child(1).text().empty();
    if (passes_nothing && input.trace.Calls(node.first().text())) return true;
  }
  return false;
}

/// A text field of `saver` that keeps what is typed in the browser's storage meanwhile.
bool KeepsDraftOf(const Action& input, const Action& saver) {
  const auto is_input = [&](const Field& field) {
    return field.input.element == input.binding.node && field.options.empty() &&
           !field.has_live_options;
  };
  return input.mutation == Mutation::kClient && input.control.commit == Commit::kChange &&
         saver.trace.Changes() && std::any_of(saver.fields.begin(), saver.fields.end(), is_input);
}

/// Why an action is only a part of another in the same file; empty if it stands alone.
std::string_view ReasonToAbsorb(const Action& action, const std::vector<Action>& all) {
  const Node node = action.binding.node;
  const Effect* main = action.trace.Main();
  const Node component = ComponentAround(node);
  const bool edits_draft = main != nullptr && main->Is(Effect::Kind::kData);
  if (edits_draft && (FormAround(node) || action.trace.Find(Effect::Kind::kFormValue) != nullptr))
    return "only fills in a form";
  for (const Action& other : all) {
    if (&other == &action) continue;
    const bool saves_draft =
        edits_draft ? other.mutation == Mutation::kServer : KeepsDraftOf(action, other);
    if (saves_draft && component && ComponentAround(other.binding.node) == component) {
      return "only edits a draft that another control saves";
    }
    if (EmptiesInputOf(action, other)) return "only empties the input of another tool";
    if (other.control.commit == Commit::kSubmit && action.control.commit != Commit::kSubmit &&
        !other.submit_buttons.empty() && other.binding.node.Contains(node) &&
        SameMainEffect(action, other)) {
      return "does the same as submitting its form";
    }
  }
  return {};
}

/// Clicking a submit button runs both its own handler and its form's.
void JoinButtonsAndForms(std::vector<Action>& actions) {
  for (Action& form : actions) {
    for (Action& button : actions) {
      const auto is_it = [&](const Placed& placed) {
        return placed.element == button.binding.node;
      };
      if (std::none_of(form.submit_buttons.begin(), form.submit_buttons.end(), is_it)) continue;
      if (SameMainEffect(form, button) || AlwaysPreventsDefault(button.trace)) continue;
      const Trace own = button.trace;
      button.trace.Append(form.trace);
      if (is_it(form.submit_buttons.front())) form.trace.Append(own);
      button.mutation = MutationOf(button.trace);
      form.mutation = MutationOf(form.trace);
    }
  }
}

}  // namespace

FileActions FindActions(Context& context, const SourceFile& file) {
  FileActions found;
  const auto pass_over = [&](const Binding& binding, std::string_view reason) {
    found.passed_over.push_back(
        {binding.node, LabelOfBinding(context, binding, Branches::kAtRest), std::string(reason)});
  };
  std::vector<Action> actions;
  for (Binding& binding : FindBindings(context, file)) {
    Action action{.binding = std::move(binding)};
    if (const std::string reason = Judge(context, action); !reason.empty()) {
      pass_over(action.binding, reason);
    } else {
      actions.push_back(std::move(action));
    }
  }
  JoinButtonsAndForms(actions);
  for (const Action& action : actions) {
    if (const std::string_view reason = ReasonToAbsorb(action, actions); !reason.empty()) {
      pass_over(action.binding, reason);
    } else {
      found.actions.push_back(action);
    }
  }
  return found;
}

}  // namespace toolsweep
