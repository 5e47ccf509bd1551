#include "worker/inventory/tools/drive.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "support/text.h"
#include "worker/inventory/elements/form_fields.h"
#include "worker/inventory/tools/locators.h"
#include "worker/inventory/tools/openers.h"
#include "worker/inventory/tools/rows.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMarkerHashDigits = 6;

std::string_view CommitName(Commit commit) {
  if (commit == Commit::kSubmit) return "submit";
  if (commit == Commit::kClick) return "click";
  return commit == Commit::kEnter ? "enter" : "change";
}

/// A listener on a plain <div> that asks which of the elements inside was hit.
bool PicksItsTarget(const Action& action, Node element) {
  if (!element.file().is_html() || element.text() != "div" || action.trace.functions.empty())
    return false;
  for (Node node : action.trace.functions.front().subtree()) {
    if (node.Is(Syntax::kMember) && node.text() == "target") return true;
  }
  return false;
}

/// What rules out driving the action, whatever the markup around it.
std::string ObstacleOf(const Action& action) {
  if (action.binding.kind == Binding::Kind::kMenuItem) {
    return "the menu item is described by an object and has no element of its own to mark";
  }
  if (action.binding.kind == Binding::Kind::kCreated) return "a script creates the element";
  const Node last = action.control.path.back().element;
  if (IsContainer(last) || PicksItsTarget(action, last))
    return "one listener serves everything inside the element";
  if (action.control.commit == Commit::kOther) {
    return fmt::format("no click, submit, Enter or change of <{}> is known to cause {}",
                       last.text(), action.binding.event);
  }
  for (const Field& field : action.fields) {
    if (field.type == Field::Type::kFile && field.is_required) return "it needs a file";
  }
  return {};
}

class Wirer {
 public:
  Wirer(Context& context, const Action& action, std::string_view id, std::string_view identity)
      : context_(context),
        action_(action),
        stem_(ReplaceAll(id, "_", "-")),
        hash_(identity.substr(0, kMarkerHashDigits)) {}

  Wiring Wire() {
    wiring_.unwired = ObstacleOf(action_);
    if (wiring_.unwired.empty()) wiring_.unwired = BuildDrive();
    if (wiring_.unwired.empty()) return std::move(wiring_);
    return {.unwired = wiring_.unwired,
            .is_row = bool(RowRendererOf(context_, action_.binding.node))};
  }

 private:
  /// Returns why it failed, if it did.
  std::string BuildDrive() {
    const std::optional<Locator> control = LocateControl(context_, action_.control);
    if (!control) {
      return fmt::format(
          "<{}> does not pass attributes on to its control, which other call sites may share",
          action_.binding.node.text());
    }
    const Openers openers = FindOpeners(context_, control->place);
    wiring_.needs_opening = !openers.complete;
    const Node row = RowRendererOf(
        context_, openers.elements.empty() ? control->place : openers.elements.front());
    const Node own_row = RowRendererOf(context_, control->place);
    if (own_row && own_row != row)
      return "the control repeats inside the menu or dialog that shows it";
    wiring_.is_row = bool(row);

    Json open = Json::array();
    for (Node element : openers.elements) {
      const std::optional<Locator> opener = LocateElement(context_, {element});
      if (!opener)
        return fmt::format("<{}>, which opens it, does not pass attributes on", element.text());
      open.push_back(Selector(
          *opener, open.empty() ? "open" : fmt::format("open{}", open.size() + 1), open.empty()));
    }
    const std::string selector = Selector(*control, "", open.empty());
    wiring_.drive = {{"open", open},
                     {"control", selector},
                     {"fields", FieldsOfDrive(selector)},
                     {"commit", CommitName(action_.control.commit)}};
    const std::vector<Placed>& buttons = action_.submit_buttons;
    if (buttons.size() > 1 &&
        (SaysItSubmits(buttons.front().element) || IsHost(buttons.front().element))) {
      const std::optional<Locator> button = LocateOwn(buttons.front());
      if (button) wiring_.drive["submit"] = Selector(*button, "submit", false);
    }
    if (wiring_.is_row) wiring_.drive["row"] = true;
    return {};
  }

  /// Only an element of the action's own file, or of a component that nothing else renders.
  std::optional<Locator> LocateOwn(const Placed& placed) {
    if (!placed.element) return std::nullopt;
    const Node component = ComponentAround(placed.element);
    const bool is_own =
        component == ComponentAround(action_.binding.node) || context_.SoleCallSite(component);
    return is_own ? LocateElement(context_, placed) : std::nullopt;
  }

  Json FieldsOfDrive(const std::string& control) {
    const Commit commit = action_.control.commit;
    Json fields = Json::array();
    for (const Field& field : action_.fields) {
      if (field.type == Field::Type::kFile) continue;
      Json entry = {{"param", field.param}};
      for (const auto& [key, value] : {std::pair{"name", &field.name},
                                       {"id", &field.id},
                                       {"label", &field.label},
                                       {"placeholder", &field.placeholder}}) {
        if (!value->empty()) entry[key] = *value;
      }
      // A <label> may hold more than its constant words, as in "New name for {name}".
      const bool has_only_label =
          entry.size() == 2 && entry.contains("label") && IsHost(field.input.element);
      // No <label> can point at a group, and a form library's name for it may not reach the page.
      const bool is_group = field.input.element.text().ends_with("RadioGroup") &&
                            !AttributeOf(field.input.element, "name");
      if (commit == Commit::kEnter || commit == Commit::kChange) {
        entry["selector"] = control;
      } else if (const std::optional<Locator> input =
                     entry.size() == 1 || has_only_label || is_group ? LocateOwn(field.input)
                                                                     : std::nullopt) {
        entry["selector"] = Selector(*input, fmt::format("field{}", fields.size() + 1), false);
      }
      fields.push_back(std::move(entry));
    }
    return fields;
  }

  std::string Selector(const Locator& locator, std::string_view role, bool is_first) {
    if (!locator.marked) return locator.literal;
    const Node element = locator.marked;
    MarkerSite site{
        fmt::format("{}{}-{}{}{}", kMarkerPrefix, stem_, role, role.empty() ? "" : "-", hash_),
        element.file().path(), element.first().end()};
    if (is_first && wiring_.is_row) site.key_expression = RowKeyAt(context_, element);
    site.present = bool(AttributeOf(element, site.attribute));
    wiring_.markers.push_back(site);
    return fmt::format("[{}]{}{}", site.attribute, locator.literal.empty() ? "" : " ",
                       locator.literal);
  }

  Context& context_;
  const Action& action_;
  std::string stem_;
  std::string_view hash_;
  Wiring wiring_;
};

}  // namespace

Wiring WireAction(Context& context, const Action& action, std::string_view id,
                  std::string_view identity) {
  return Wirer(context, action, id, identity).Wire();
}

}  // namespace toolsweep
