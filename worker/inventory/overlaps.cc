#include "worker/inventory/overlaps.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "support/text.h"
#include "worker/inventory/elements/native_form.h"
#include "worker/inventory/elements/submitters.h"

namespace toolsweep {
namespace {

/// The calls that lead to an effect, less one with which a template only passes its event on.
std::span<const Node> TrailFromHandler(const Effect& effect) {
  const bool passes_on =
      effect.trail.size() > 1 && effect.trail.front().Enclosing(Syntax::kAttribute) &&
      (!effect.trail.front().child(1) || effect.trail.front().child(1).text() == "$event");
  return std::span(effect.trail).subspan(passes_on ? 1 : 0);
}

bool SameMainEffect(const Action& left, const Action& right) {
  const Effect* one = left.trace.Main();
  const Effect* other = right.trace.Main();
  return one != nullptr && other != nullptr &&
         std::ranges::equal(TrailFromHandler(*one), TrailFromHandler(*other));
}

/// The button beside a search box that makes the same call with "", or assigns that.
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
    const Node bound = BoundValueOf(input.binding.node);
    const bool assigns_nothing =
        node.Is(Syntax::kAssign) && node.last().Is(Syntax::kString) && node.last().text().empty();
    if (assigns_nothing && bound && node.first().source() == bound.source()) return true;
  }
  return false;
}

/// True if the handler of `action` leads to that of `other`, or is the same.
bool EndsLike(const Action& action, const Action& other) {
  if (action.trace.Main() == nullptr || other.trace.Main() == nullptr) return false;
  const std::span<const Node> whole = action.trace.Main()->trail;
  const std::span<const Node> end = TrailFromHandler(*other.trace.Main());
  return whole.size() >= end.size() && std::ranges::equal(whole.last(end.size()), end);
}

bool FillsIn(const Action& action, const Action& input) {
  return std::ranges::any_of(
      action.fields, [&](const Field& field) { return field.input.element == input.binding.node; });
}

/// An input that seemed to search, but only sets what `saver` sends.
bool IsMereFieldOf(const Action& input, const Action& saver) {
  return !input.trace.IsSignificant() && saver.mutation == Mutation::kServer &&
         FillsIn(saver, input);
}

/// Enter in one of the inputs that a button sends.
bool IsShortcutOf(const Action& input, const Action& button) {
  return input.control.commit == Commit::kEnter && button.control.commit == Commit::kClick &&
         EndsLike(input, button) && FillsIn(button, input);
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

/// Clicking a submit button runs both its own handler and its form's.
void JoinButtonsAndForms(std::vector<Action>& actions) {
  for (Action& form : actions) {
    for (Action& button : actions) {
      const auto is_it = [&](const Placed& placed) {
        return placed.element == button.binding.node;
      };
      if (std::none_of(form.submit_buttons.begin(), form.submit_buttons.end(), is_it)) continue;
      if (SameMainEffect(form, button) || AlwaysPreventsDefault(button.trace)) continue;
      // The browser sends one request, which is the button's own.
      if (button.binding.handlers.empty() && form.binding.handlers.empty()) continue;
      if (AttributeOf(button.binding.node, "formaction") &&
          AttributeOf(form.binding.node, "use:enhance")) {
        button.fields = form.fields;
        continue;
      }
      const Trace own = button.trace;
      button.trace.Append(form.trace);
      if (is_it(form.submit_buttons.front())) form.trace.Append(own);
      if (button.binding.handlers.empty()) button.fields = form.fields;
      button.mutation = MutationOf(button.trace);
      form.mutation = MutationOf(form.trace);
    }
  }
}

bool BubblesUpTo(const Action& inner, Node outer) {
  if (inner.trace.Calls("stopPropagation")) return false;
  for (Node node = inner.binding.node.parent(); node != outer; node = node.parent()) {
    if (node.Is(Syntax::kAttribute) ||
        Contains(AttributeOf(node, "onClick").source(), "stopPropagation")) {
      return false;
    }
  }
  return true;
}

/// A button without a type submits its form, even if it has a handler of its own.
bool SubmitsInPassing(const Action& button) {
  const Node element = button.binding.node;
  return element.text() == "button" && !AttributeOf(element, "type") &&
         !button.binding.handlers.empty() && !AlwaysPreventsDefault(button.trace);
}

bool AlsoCauses(const Action& inner, const Action& outer) {
  const Node around = outer.binding.node;
  if (inner.control.commit != Commit::kClick || around == inner.binding.node ||
      !around.Contains(inner.binding.node) || !outer.trace.Changes() ||
      SameMainEffect(inner, outer)) {
    return false;
  }
  if (outer.control.commit == Commit::kSubmit) return SubmitsInPassing(inner);
  return outer.binding.event == "onClick" && BubblesUpTo(inner, around);
}

/// The element around it that a submit button submits.
std::optional<Binding> FormOfButton(Context& context, Node button) {
  for (Node node : Surroundings(context, button)) {
    for (Binding& binding : BindingsOfElement(node)) {
      const bool is_form = binding.event == "onSubmit" || binding.event == "action";
      if (is_form && node != button && (IsHost(node) || !binding.handlers.empty()))
        return std::move(binding);
    }
  }
  return std::nullopt;
}

void AddEffectsOfForm(Context& context, Action& action) {
  const Node button = action.binding.node;
  if (button.file().is_html() && SubmitsItsOwnWay(button)) return;
  const bool says_so = AttributeOf(button, "type").first().text() == "submit" ||
                       button.text().ends_with("SubmitButton");
  if (says_so ? AlwaysPreventsDefault(action.trace) : !SubmitsInPassing(action)) return;
  const std::optional<Binding> form = FormOfButton(context, button);
  if (!form) {
    if (says_so && MutationOf(action.trace) != Mutation::kServer && ComponentAround(button))
      action.trace.effects.push_back({.name = "(the form around it)", .trail = {button}});
  } else if (!form->node.Contains(button) ||
             !TraceBinding(context, *form, Callbacks::kNote).IsSignificant()) {
    action.trace.Append(TraceBinding(context, *form, Callbacks::kFollow));
  }
}

}  // namespace

void AddEffectsOfParents(Context& context, Action& action) {
  if (action.binding.kind != Binding::Kind::kElement || action.control.commit != Commit::kClick)
    return;
  AddEffectsOfForm(context, action);
  for (Node node = action.binding.node.parent(); node; node = node.parent()) {
    const Node handler = IsHost(node) ? AttributeOf(node, "onClick").first() : Node();
    if (!handler || !BubblesUpTo(action, node) || TraceHandler(context, {handler}).IsSignificant())
      continue;
    const Trace& outer = TraceHandler(context, {handler}, Callbacks::kFollow);
    if (outer.Changes()) action.trace.Append(outer);
  }
}

void JoinOverlappingActions(std::vector<Action>& actions) {
  JoinButtonsAndForms(actions);
  for (Action& inner : actions) {
    for (const Action& outer : actions) {
      if (!AlsoCauses(inner, outer)) continue;
      inner.trace.Append(outer.trace);
      inner.mutation = std::max(inner.mutation, outer.mutation);
    }
  }
}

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
    if (IsMereFieldOf(action, other)) return "only fills in a form";
    if (IsShortcutOf(action, other)) return "does the same as the button of its fields";
    if (EmptiesInputOf(action, other)) return "only empties the input of another tool";
    if (other.control.commit == Commit::kSubmit && action.control.commit != Commit::kSubmit &&
        !other.submit_buttons.empty() && other.binding.node.Contains(node) &&
        SameMainEffect(action, other)) {
      return "does the same as submitting its form";
    }
  }
  return {};
}

}  // namespace toolsweep
