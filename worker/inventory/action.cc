#include "worker/inventory/action.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.h"
#include "worker/inventory/blank_text.h"
#include "worker/inventory/effects/controllers.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/asked_fields.h"
#include "worker/inventory/elements/declared_requests.h"
#include "worker/inventory/elements/form_actions.h"
#include "worker/inventory/elements/form_fields.h"
#include "worker/inventory/elements/native_form.h"
#include "worker/inventory/elements/opened_dialogs.h"
#include "worker/inventory/elements/route_actions.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/labels.h"
#include "worker/inventory/notifications.h"
#include "worker/inventory/overlaps.h"
#include "worker/inventory/promises.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// Says that data is searched, filtered, sorted or paged.
bool NamesViewChange(std::string_view name) {
  static const NameSet kSelecting =
      "search filter filters sort sorting order_by pagination paginate set_page page_index "
      "page_size per_page next_page previous_page prev_page current_page load_more set_query";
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
  static const NameSet kFiltering = "filter";
  static const NameSet kHints = "type placeholder aria-label label name id";
  if (!element.Is(Syntax::kElement) || !IsInputElement(element)) return false;
  // A picker's "Search..." is about its own options.
  const NameSet& words = TagNoun(element) == "picker" ? kFiltering : kSearching;
  for (Node attribute : element.children()) {
    if (attribute.Is(Syntax::kAttribute) && kHints.Has(attribute.text()) &&
        HasWord(TextOf(context, attribute.first(), nullptr), words)) {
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
    if (binding.kind == Binding::Kind::kCreated) return "calls a function of another script";
    if (trace.Find(Effect::Kind::kNavigation) != nullptr) return "only navigates";
    if (IsOnlySentByItsButtons(binding.node))
      return "is sent by the buttons of its rows, which get the tools";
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

/// Reading data on the way to showing or hiding something is not worth a tool.
bool OnlyReadsInPassing(const Action& action) {
  static const NameSet kLeaving = "cancel close dismiss back";
  static const NameSet kRevealing = "open modal dialog";
  const auto reveals = [](const Effect& effect) {
    return effect.Is(Effect::Kind::kState) && effect.value != nullptr &&
           Truth(*effect.value) == true && HasWord(effect.name, kRevealing);
  };
  const Trace& trace = action.trace;
  // <Editor onSaved={refetch} /> only keeps the page up to date.
  static const NameSet kReports = "completed created deleted saved updated added removed uploaded";
  if (!trace.Changes() && HasWord(action.binding.event, kReports) &&
      (trace.Calls("refetch") || trace.Calls("revalidate") || trace.Calls("refresh")))
    return true;
  // Whatever such a handler is called, the control that causes the event writes.
  static const NameSet kWritten = "onUploaded onSaved onCreated onDeleted onImported";
  if (!trace.Changes() && kWritten.Has(action.binding.event)) return true;
  return !trace.Changes() &&
         (HasWord(action.label, kLeaving) || trace.Find(Effect::Kind::kClipboard) != nullptr ||
          (action.control.commit == Commit::kClick &&
           std::any_of(trace.effects.begin(), trace.effects.end(), reveals)));
}

/// The browser may keep which tab or panel is open, and that is still no action.
bool OnlyRemembersLayout(const Action& action) {
  static const NameSet kLayout =
      "tab tabs collapse* expand* disclosure accordion toggle_sidebar resize*";
  const bool only_folds = HasWord(action.binding.event, "expand collapse resize width_change");
  if (only_folds) return action.trace.Find(Effect::Kind::kWrite) == nullptr;
  if (MutationOf(action.trace) != Mutation::kClient) return false;
  std::string text =
      fmt::format("{} {} {}", action.binding.node.text(), action.binding.event, action.label);
  for (const std::string_view call : action.trace.calls) text.append(" ").append(call);
  return HasWord(text, kLayout) && action.trace.Find(Effect::Kind::kData) == nullptr;
}

/// `onUnfollow` takes back `onFollow`.
bool TakesBack(std::string_view event, std::string_view other) {
  return other.starts_with("on") && AsciiLower(event) == "onun" + AsciiLower(other.substr(2));
}

/// One control that reports by turns to such a pair is one action. False for the second of them.
bool JoinHalvesOfToggle(Context& context, Action& action) {
  const std::string_view other = action.control.also_causes;
  if (TakesBack(action.binding.event, other)) return false;
  const Node handler = AttributeOf(action.binding.node, other).first();
  if (handler && TakesBack(other, action.binding.event)) {
    action.trace.Append(TraceHandler(context, {handler}, Callbacks::kFollow));
    action.control.also_causes = {};
  }
  return true;
}

/// A click that opens a dialog and acts on its answer takes the dialog's fields and words.
void AddAwaitedDialog(Context& context, Action& action) {
  const std::optional<DialogAnswer> answer = AnswerAwaitedBy(context, action.control, action.trace);
  if (!answer) return;
  action.fields = FindFields(context, answer->control, answer->trace);
  action.title = TitleAround(context, answer->control.path.front().element);
  if (answer->control.commit == Commit::kSubmit)
    action.submit_buttons = SubmitButtonsOf(context, answer->control);
  // What the dialog itself does on the way is part of the action.
  if (answer->trace.Changes()) action.trace.Append(answer->trace);
}

/// Typing into a picker that has a value of its own finds options, not the page's data.
bool OnlySearchesOptions(const Action& action) {
  static const NameSet kPickers = "select multiselect combobox autocomplete auto_complete";
  static const NameSet kSearches =
      "onSearch onSearchChange onUpdateSearch* onFilter onComplete onTyping";
  const Node element = action.binding.node;
  return !action.trace.Changes() && HasWord(element.text(), kPickers) &&
         AttributeOf(element, "value") &&
         (kSearches.Has(action.binding.event) ||
          (!action.trace.IsSignificant() && AttributeOf(element, "onSearch")));
}

/// Completes the action, or returns why there is none.
std::string Judge(Context& context, Action& action) {
  const Binding& binding = action.binding;
  if (note::Has(binding.node, note::kLent))
    return "each call site tells it what to do, and gets the tool";
  action.trace = TraceBinding(context, binding, Callbacks::kNote);
  if (AskedOfParent(action.trace).empty() && !IsSearchForm(context, binding))
    WeighUnseenCalls(context, binding, action.trace);
  if (!action.trace.IsSignificant() &&
      (!AskedOfParent(action.trace).empty() || !SelectsData(context, binding, action.trace))) {
    return ReasonForNoTool(binding, action.trace);
  }
  // The element acts by itself, so whatever its parents add is part of the same action.
  if (!action.trace.forwards.empty()) {
    action.trace = TraceBinding(context, binding, Callbacks::kFollow);
    WeighUnseenCalls(context, binding, action.trace);
  }

  action.control = FindControl(context, binding);
  if (action.control.only_notifies && !JoinNotifyingComponent(context, action))
    return "is told of an action that the component's own tool performs";
  if (!JoinHalvesOfToggle(context, action)) return "is the way back of another tool's toggle";
  if (action.control.commit == Commit::kSubmit)
    action.submit_buttons = SubmitButtonsOf(context, action.control);
  action.label = LabelOfAction(context, action, Branches::kAtRest);
  WeighReads(action.label, action.trace);
  if (OnlyReadsInPassing(action) || OnlyRemembersLayout(action))
    return "only changes what is shown";
  if (!action.trace.Changes() && action.control.commit == Commit::kOther &&
      IsInputElement(binding.node) && binding.event != "onChange" &&
      !IsSearchInput(context, binding.node)) {
    return "only narrows the options of an input";
  }
  if (OnlySearchesOptions(action)) return "only narrows the options of an input";
  action.every_label = LabelOfAction(context, action, Branches::kAll);
  for (const Placed& hop : action.control.path) {
    if (action.title.empty()) action.title = TitleAround(context, hop.element);
  }
  action.fields = FindFields(context, action.control, action.trace);
  if (action.fields.empty()) action.fields = FieldsAskedByBrowser(action.trace);
  AddAwaitedDialog(context, action);
  AddEffectsOfParents(context, action);
  action.mutation = MutationOf(action.trace);
  RuleOutBlankText(action);
  if (action.fields.empty() && action.mutation == Mutation::kNone &&
      action.control.commit == Commit::kOther && !IsDomEvent(binding.event)) {
    action.fields = FieldsOfCallback(action.trace);
  }
  if (action.mutation != Mutation::kServer) return {};
  action.settings = SettingsAtCallSites(context, action);
  action.warnings = WarningsOf(context, binding.node);
  // Saving a form often replaces the record's children, which loses nothing.
  if (action.fields.empty())
    action.remote_deletion = BulkDeletionBehind(context.evaluator(), *action.trace.Main());
  return {};
}

/// Inputs that no form, handler or tool accounts for.
void PassOverLooseInputs(Context& context, const SourceFile& file, FileActions& found) {
  std::set<std::uint32_t> known;
  for (const PassedOver& passed : found.passed_over) known.insert(passed.node.index());
  for (const Action& action : found.actions) {
    known.insert(action.binding.node.index());
    for (const Field& field : action.fields) {
      if (file.root().Contains(field.input.element)) known.insert(field.input.element.index());
    }
  }
  for (Node node : file.root().subtree()) {
    if (!node.Is(Syntax::kElement) || !IsHost(node) || !IsInputElement(node) ||
        note::Has(node, note::kGuest) || note::Has(node, note::kScripted) ||
        known.contains(node.index()) || AttributeOf(node, "type").first().text() == "hidden") {
      continue;
    }
    found.passed_over.push_back(
        {node, LabelOfInput(context, {node}),
         FormAround(node) ? "belongs to a form" : "has no handler of its own"});
  }
}

}  // namespace

Trace TraceBinding(Context& context, const Binding& binding, Callbacks callbacks) {
  Trace trace;
  for (const Operand& handler : binding.handlers)
    trace.Append(TraceHandler(context, handler, callbacks));
  std::erase_if(trace.effects, [&](const Effect& effect) {
    const auto holds_it = [&](Node branch) { return branch.Contains(effect.trail.front()); };
    return !effect.trail.empty() && std::ranges::any_of(binding.other_branches, holds_it);
  });
  if (binding.kind == Binding::Kind::kElement) AddNativeSubmission(context, binding, trace);
  AddServerAction(context, binding, trace);
  DescribeRouteAction(context, binding, trace);
  return trace;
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
  JoinOverlappingActions(actions);
  for (const Action& action : actions) {
    if (const std::string_view reason = ReasonToAbsorb(action, actions); !reason.empty()) {
      pass_over(action.binding, reason);
    } else {
      found.actions.push_back(action);
    }
  }
  PassOverLooseInputs(context, file, found);
  return found;
}

}  // namespace toolsweep
