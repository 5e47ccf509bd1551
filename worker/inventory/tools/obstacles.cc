#include "worker/inventory/tools/obstacles.h"

#include <fmt/format.h>

#include <algorithm>

#include "worker/inventory/tools/scopes.h"

namespace toolsweep {
namespace {

/// A listener on a plain <div> that asks which of the elements inside was hit.
bool PicksItsTarget(const Action& action, Node element) {
  if (!element.file().is_html() || element.text() != "div" || action.trace.functions.empty())
    return false;
  for (Node node : action.trace.functions.front().subtree()) {
    if (node.Is(Syntax::kMember) && node.text() == "target") return true;
  }
  return false;
}

bool PathHasWord(const Action& action, const NameSet& words) {
  const ElementPath& path = action.control.path;
  return HasWord(action.binding.event, words) ||
         std::any_of(path.begin(), path.end(),
                     [&](const Placed& hop) { return HasWord(hop.element.text(), words); });
}

/// The element or the branch that shows a field during one step of a wizard only.
Node WizardStepAround(Node input) {
  static const NameSet kSteps = "step";
  for (Node node = input; node; node = node.parent()) {
    const Node holder = node.parent();
    const Node test = holder.Is(Syntax::kCase) ? holder.parent().first() : holder.first();
    const bool is_branch = holder.Is(Syntax::kConditional) || holder.Is(Syntax::kCase) ||
                           (holder.Is(Syntax::kBinary) && holder.text() == "&&");
    if (is_branch && node != test && HasWord(test.source(), kSteps)) return node;
    if (node != input && node.Is(Syntax::kElement) && kSteps.Has(TagNoun(node))) return node;
  }
  return {};
}

bool SpansWizardSteps(const Action& action) {
  Node first;
  for (const Field& field : action.fields) {
    const Node step = WizardStepAround(field.input.element);
    if (step && first && step != first) return true;
    if (step) first = step;
  }
  return false;
}

/// The button of a step that a wizard is given as a component, with no field that a tool could
/// fill.
bool OnlyTurnsWizard(const Action& action) {
  static const NameSet kWizards = "stepper wizard";
  return action.control.commit == Commit::kClick && action.fields.empty() &&
         action.control.path.size() > 1 && kWizards.Has(TagNoun(TagAround(action.binding.node)));
}

/// Such a form does nothing without its file, even if no attribute demands one.
bool OnlyUploads(const Action& action) {
  return HasWord(action.label, "upload import") &&
         std::ranges::all_of(action.fields, [](const Field& field) {
           return field.type == Field::Type::kFile || field.type == Field::Type::kBoolean;
         });
}

/// Why no click, submit, Enter or change leads to the handler.
std::string WhyNotOperable(const Action& action) {
  static const NameSet kUploads = "upload uploader dropzone file files";
  static const NameSet kDragging = "drop drag draggable sortable dnd dn_d reorder resize resizable";
  static const NameSet kCalendars = "day_picker date_picker datepicker";
  static const NameSet kEditors = "editor";
  if (PathHasWord(action, kUploads)) return kNeedsFile;
  if (PathHasWord(action, kDragging)) return "it is done by drag and drop";
  if (PathHasWord(action, kCalendars)) return kNeedsCalendar;
  if (kEditors.Has(TagNoun(action.binding.node))) return "it is done in a rich text editor";
  return fmt::format("no click, submit, Enter or change of <{}> is known to cause {}",
                     action.control.path.back().element.text(), action.binding.event);
}

}  // namespace

std::string ObstacleOf(const Action& action) {
  if (action.binding.kind == Binding::Kind::kMenuItem) return {};
  if (action.binding.kind == Binding::Kind::kCreated) return "a script creates the element";
  const Node last = action.control.path.back().element;
  if (IsContainer(last) || PicksItsTarget(action, last))
    return "one listener serves everything inside the element";
  if (action.control.commit == Commit::kOther) return WhyNotOperable(action);
  if (!action.control.also_causes.empty())
    return fmt::format("its control also causes {}, another action", action.control.also_causes);
  for (const Field& field : action.fields) {
    if (field.type == Field::Type::kFile && (field.is_required || OnlyUploads(action)))
      return kNeedsFile;
    if (field.is_required && !field.input.element && field.name.empty())
      return "it asks in a prompt of the browser, which a page cannot fill in";
  }
  if (SpansWizardSteps(action)) return "it is a wizard, whose fields are on several steps";
  return OnlyTurnsWizard(action) ? "it goes on in a wizard, whose fields are not known" : "";
}

}  // namespace toolsweep
