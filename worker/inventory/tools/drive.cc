#include "worker/inventory/tools/drive.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "support/text.h"
#include "worker/inventory/elements/entry_fields.h"
#include "worker/inventory/elements/opened_dialogs.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/tools/markers.h"
#include "worker/inventory/tools/menu_items.h"
#include "worker/inventory/tools/obstacles.h"
#include "worker/inventory/tools/openers.h"
#include "worker/inventory/tools/rows.h"
#include "worker/inventory/twins.h"
#include "worker/syntax/element_hints.h"

namespace toolsweep {
namespace {

std::string_view CommitName(Commit commit) {
  if (commit == Commit::kSubmit) return "submit";
  if (commit == Commit::kClick) return "click";
  return commit == Commit::kEnter ? "enter" : "change";
}

/// The same things have to be pressed first.
bool OpenAlike(const Way& a, const Way& b) {
  const auto same = [](const DriveStep& x, const DriveStep& y) {
    return x.paths.front().back().element == y.paths.front().back().element;
  };
  return std::equal(a.steps.begin(), a.steps.end() - 1, b.steps.begin(), b.steps.end() - 1, same);
}

/// A page may show a component twice with the same props, as above and below an article.
bool IsShownTwiceAlike(Context& context, Node component) {
  std::map<const NodeData*, std::string> tokens_by_user;
  bool is_twice = false;
  for (Node site : context.CallSitesOf(component).elements) {
    std::string tokens;
    AppendTokens(site, tokens);
    const auto [known, is_new] = tokens_by_user.try_emplace(&ComponentAround(site).data(), tokens);
    if (known->second != tokens) return false;
    is_twice = is_twice || !is_new;
  }
  return is_twice && context.CallSitesOf(component).complete;
}

class Wirer {
 public:
  Wirer(Context& context, const Action& action, std::string_view id, std::string_view identity)
      : context_(context), action_(action), writer_(context, id, identity) {}

  Wiring Wire() {
    wiring_.unwired = ObstacleOf(action_);
    if (wiring_.unwired.empty()) wiring_.unwired = BuildDrive();
    wiring_.markers = writer_.markers();
    if (wiring_.unwired.empty()) return std::move(wiring_);
    return {.unwired = wiring_.unwired,
            .is_row = bool(RowRendererOf(context_, action_.binding.node))};
  }

 private:
  std::optional<Way> WayToControl() {
    if (action_.binding.kind == Binding::Kind::kMenuItem) {
      const std::optional<DriveStep> item = StepOfMenuItem(context_, action_.binding);
      return item ? std::optional(FindWay(context_, *item, item->paths.front())) : std::nullopt;
    }
    const Control& control = action_.control;
    Way way = FindWay(context_, StepOfControl(context_, control), control.path);
    // The buttons of a pager or a panel of filters are one tool, whose key says which is meant.
    const bool is_choice =
        control.IsPlainClick() && (way.steps.back().repeats || action_.mutation == Mutation::kNone);
    const auto repeats = [](const DriveStep& step) { return step.repeats; };
    if (!is_choice || std::any_of(way.steps.begin(), way.steps.end() - 1, repeats)) return way;
    for (const ElementPath& other : control.others) {
      std::vector<ElementPath>& paths = way.steps.back().paths;
      const auto is_it = [&](const ElementPath& path) {
        return std::ranges::equal(path, other, SameElement);
      };
      if (std::any_of(paths.begin(), paths.end(), is_it) ||
          !OpenAlike(way, FindWay(context_, {.paths = {other}}, other))) {
        continue;
      }
      paths.push_back(other);
      way.steps.back().repeats = true;
    }
    return way;
  }

  /// Returns why it failed, if it did.
  std::string BuildDrive() {
    std::optional<Way> way = WayToControl();
    if (!way) return "the menu item is described by an object, whose label or element is not known";
    wiring_.needs_opening = !way->complete;
    const std::optional<DialogAnswer> answer =
        AnswerAwaitedBy(context_, action_.control, action_.trace);
    const Control& control = answer ? answer->control : action_.control;
    if (answer) way->steps.push_back(StepOfControl(context_, control));

    Json drive = {{"open", Json::array()}, {"control", ""}};
    Json extras = Json::object();
    Json names = Json::array();
    for (std::size_t at = 0; at < way->steps.size(); ++at) {
      const DriveStep& step = way->steps[at];
      const bool is_last = at + 1 == way->steps.size();
      const std::string role = is_last ? "" : (at == 0 ? "open" : fmt::format("open{}", at + 1));
      // Others may open the same dialog for something else.
      bool needs_reveal = answer && is_last;
      const std::string selector =
          SelectorOf(step, role, is_last ? &control : nullptr, needs_reveal);
      const std::string_view tag = step.paths.front().front().element.text();
      if (selector.empty()) return fmt::format("no marker on <{}> would reach its control", tag);
      if (needs_reveal && at == 0)
        return fmt::format("<{}> shows a control that others share, and its opener is unknown",
                           tag);

      wiring_.is_row = wiring_.is_row || step.repeats;
      if (step.repeats) extras["row"] = true;
      if (step.repeats && at > 0) extras["rowStep"] = at;
      if (step.is_double_click) extras["doubleClick"] = at;
      if (needs_reveal) extras["shared"] = true;
      if (!is_last) wiring_.opener_labels.push_back(LabelOfStep(step));
      names.push_back(step.names);
      if (!step.names.empty()) extras["names"] = names;
      if (is_last) {
        drive["control"] = selector;
      } else {
        drive["open"].push_back(selector);
      }
    }
    drive["fields"] = FieldsOfDrive(drive["control"]);
    drive["commit"] = CommitName(control.commit);
    const std::vector<Placed>& buttons = action_.submit_buttons;
    if (buttons.size() > 1 &&
        (SaysItSubmits(buttons.front().element) || IsHost(buttons.front().element))) {
      const std::optional<Locator> button = LocateInForm(buttons.front());
      if (button && !button->is_shared)
        drive["submit"] = writer_.Selector(*button, "submit", false);
    }
    if (!wiring_.is_row && way->steps.size() == 1 &&
        IsShownTwiceAlike(context_, ComponentAround(action_.binding.node))) {
      extras["either"] = true;
    }
    drive.update(extras);
    wiring_.drive = std::move(drive);
    return {};
  }

  std::string LabelOfStep(const DriveStep& step) {
    if (!step.names.empty()) return step.names.front();
    for (const Placed& placed : step.paths.front()) {
      // The text of a call site that holds a whole dialog is not its trigger's.
      if (!step.part.empty() || IsDialog(placed.element)) continue;
      if (std::string label = LabelOfControl(context_, placed); !label.empty()) return label;
    }
    return {};
  }

  /// Empty if the step's first element cannot be found in the page.
  std::string SelectorOf(const DriveStep& step, std::string_view role, const Control* control,
                         bool& needs_reveal) {
    std::vector<std::string> selectors;
    for (const ElementPath& path : step.paths) {
      const std::optional<Locator> locator = LocateStep(context_, step, path, control);
      if (!locator && selectors.empty()) return {};
      if (!locator) continue;
      needs_reveal = needs_reveal || locator->needs_reveal;
      std::string selector = writer_.Selector(*locator, role, step.repeats);
      if (std::find(selectors.begin(), selectors.end(), selector) == selectors.end())
        selectors.push_back(std::move(selector));
    }
    return Join(selectors, ", ");
  }

  /// A field is looked for inside the action's form, so its marker may be one that others share.
  std::optional<Locator> LocateInForm(const Placed& placed) {
    std::optional<Locator> locator =
        placed.element ? LocateElement(context_, placed) : std::nullopt;
    if (!locator) return locator;
    const Node component = ComponentAround(placed.element);
    locator->is_shared =
        component != ComponentAround(action_.binding.node) && !context_.SoleCallSite(component);
    return locator;
  }

  /// The trigger of a dropdown that the repository builds itself, which has no name in the page.
  std::string SelectorOfDropdown(const Field& field, std::string_view role) {
    const Node input = field.input.element;
    for (const Binding& binding :
         input && !IsHost(input) ? BindingsOfElement(input) : std::vector<Binding>()) {
      const Control control = FindControl(context_, binding);
      if (control.commit != Commit::kChange) continue;
      const DriveStep step = StepOfControl(context_, control);
      const ElementPath& path = step.paths.front();
      const bool has_trigger = path.back().element != control.path.back().element;
      const bool is_labelled = !field.label.empty() && path.front().element != input;
      bool needs_reveal = false;
      if (has_trigger && !is_labelled) return SelectorOf(step, role, nullptr, needs_reveal);
    }
    return {};
  }

  std::string SelectorOfField(const Field& field, const Json& entry, std::string_view role) {
    if (const Node hint = AttributeOf(field.input.element, kFieldHint).first();
        hint.Is(Syntax::kString)) {
      return std::string(hint.text());
    }
    if (std::string dropdown = SelectorOfDropdown(field, role); !dropdown.empty()) return dropdown;
    // A <label> may hold more than its constant words, as in "New name for {name}".
    const bool has_only_label =
        entry.size() == 2 && entry.contains("label") && IsHost(field.input.element);
    // No <label> can point at a group, and a form library's name for it may not reach the page.
    const bool is_group = field.input.element.text().ends_with("RadioGroup") &&
                          !AttributeOf(field.input.element, "name");
    const std::optional<Locator> input =
        entry.size() == 1 || has_only_label || is_group ? LocateInForm(field.input) : std::nullopt;
    // Several fields of one form may be uses of the same component.
    return input && (!input->is_shared || field.input.frame == action_.control.path.back().frame)
               ? writer_.Selector(*input, role, false)
               : "";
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
      const std::string selector =
          action_.control.IsLoneInput()
              ? control
              : SelectorOfField(field, entry, fmt::format("field{}", fields.size() + 1));
      if (!selector.empty()) entry["selector"] = selector;
      const bool is_one_of_many = commit == Commit::kSubmit || commit == Commit::kClick;
      if (is_one_of_many && CollectsEntries(context_, field.input.element)) entry["enter"] = true;
      fields.push_back(std::move(entry));
    }
    return fields;
  }

  Context& context_;
  const Action& action_;
  MarkerWriter writer_;
  Wiring wiring_;
};

}  // namespace

Wiring WireAction(Context& context, const Action& action, std::string_view id,
                  std::string_view identity) {
  return Wirer(context, action, id, identity).Wire();
}

}  // namespace toolsweep
