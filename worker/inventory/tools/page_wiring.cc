#include "worker/inventory/tools/page_wiring.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/page_scripts.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

void PrependOpener(const std::string& selector, bool repeats, Wiring& wiring) {
  wiring.drive["open"] = {selector};
  // A dialog that rows share has one control. A list inside a dialog has one opener.
  if (wiring.is_row && !repeats) wiring.drive["rowStep"] = 1;
  wiring.is_row = wiring.is_row || repeats;
  if (wiring.is_row) wiring.drive["row"] = true;
}

void AddNotedOpener(Node element, Wiring& wiring) {
  const std::string_view of_row = note::Of(element, note::kRowOpener);
  const std::string_view opener = of_row.empty() ? note::Of(element, note::kOpener) : of_row;
  if (opener.empty()) return;
  // One that is found by what it holds repeats with its control.
  const bool repeats = !of_row.empty() || (wiring.is_row && Contains(opener, "%s"));
  PrependOpener(ReplaceAll(opener, "%s", StringAt(wiring.drive, "control")), repeats, wiring);
}

/// A script's row shows its text field after a double click.
void AddDoubleClick(Context& context, Node input, Wiring& wiring) {
  for (const Listener& listener : FindListeners(context, input.file())) {
    const std::string_view own = note::Of(listener.target, note::kFromMarker);
    if (listener.event != "dblclick" || own.empty()) continue;
    Node row = listener.target;
    while (row.parent().Is(Syntax::kElement) && !row.parent().text().empty()) row = row.parent();
    PrependOpener(fmt::format("[{}] {} {}", note::Of(input, note::kMarkerName),
                              row == listener.target ? "" : row.text(), own),
                  true, wiring);
    wiring.drive["doubleClick"] = 0;
    return;
  }
}

/// Returns why the right button cannot be pressed, if it cannot.
std::string ChooseSubmitButton(const Action& action, Json& drive) {
  const std::vector<Placed>& buttons = action.submit_buttons;
  if (buttons.size() < 2 || drive.contains("submit")) return {};
  const Node main = buttons.front().element;
  if (const std::string_view name = note::Of(main, "name");
      AttributeOf(main, "name").first().Is(Syntax::kString)) {
    drive["submit"] = fmt::format("{} :is(button, input){}", StringAt(drive, "control"),
                                  AttributeSelector("name", name));
    return {};
  }
  const bool is_first = std::ranges::all_of(
      buttons, [&](const Placed& other) { return main.index() <= other.element.index(); });
  return is_first ? "" : "its button is one of several, and is written in another template";
}

/// By the handler that its markup names, or the class that the script gives it. Else empty.
std::string SelectorOfCreated(const Binding& binding) {
  static const RE2 kInline(R"(\sonclick=["']([A-Za-z_$][\w$.]*\())", RE2::Latin1);
  static const RE2 kPlainClasses(R"([A-Za-z][\w-]*(?: [A-Za-z][\w-]*)*)");
  const Node node = binding.node;
  if (std::string call; node.Is(Syntax::kString)) {
    // Several handlers in one string are one binding, which no selector could tell apart.
    const bool is_one =
        binding.handlers.size() == 1 && RE2::PartialMatch(node.text(), kInline, &call);
    return is_one ? fmt::format(R"([onclick^="{}"])", call) : "";
  }
  for (Node assignment : node.file().AssignmentsTo("className")) {
    const bool is_its_own =
        assignment.first().first().text() == node.parent().first().text() &&
        assignment.Enclosing(Syntax::kFunction) == node.Enclosing(Syntax::kFunction);
    const std::string_view classes =
        assignment.last().Is(Syntax::kString) ? assignment.last().text() : "";
    if (is_its_own && RE2::FullMatch(classes, kPlainClasses))
      return "." + ReplaceAll(classes, " ", ".");
  }
  return {};
}

/// A control that a script creates and listens to has no tag to mark.
void WireCreated(const Binding& binding, Wiring& wiring) {
  static const RE2 kMakesRow(R"(<(?:li|tr)\b|createElement\(["'](?:li|tr)["'])", RE2::Latin1);
  const std::string selector = binding.event == "onClick" ? SelectorOfCreated(binding) : "";
  if (selector.empty()) return;
  wiring = {
      .drive = {{"open", Json::array()},
                {"control", selector},
                {"fields", Json::array()},
                {"commit", "click"}},
      .is_row = wiring.is_row ||
                RE2::PartialMatch(binding.node.Enclosing(Syntax::kFunction).source(), kMakesRow)};
  if (wiring.is_row) wiring.drive["row"] = true;
}

std::string WhyOutOfReach(const Action& action) {
  const Node element = action.binding.node;
  if (IsNativeSubmitter(element) && IsHiddenByMarkup(element))
    return "the button is hidden, and only a script presses it";
  const bool shows_nothing = action.control.commit == Commit::kSubmit &&
                             action.submit_buttons.empty() && action.fields.empty() &&
                             SelectAll(element, "button,input[type=image]").empty();
  return shows_nothing ? "the form has no button or field, and only a script submits it" : "";
}

}  // namespace

void FitWiringToPage(Context& context, const Action& action, Wiring& wiring) {
  const Node element = action.binding.node;
  if (action.binding.kind == Binding::Kind::kCreated) return WireCreated(action.binding, wiring);
  if (!element.file().is_html() || wiring.drive.is_null()) return;
  std::string obstacle = WhyOutOfReach(action);
  if (obstacle.empty()) obstacle = ChooseSubmitButton(action, wiring.drive);
  if (!obstacle.empty()) {
    wiring = {.unwired = obstacle, .is_row = wiring.is_row};
    return;
  }
  for (Json& entry : wiring.drive["fields"]) {
    const auto field = std::ranges::find(action.fields, StringAt(entry, "param"), &Field::param);
    const std::string_view selector = note::Of(field->input.element, note::kSelector);
    if (!selector.empty()) entry["selector"] = selector;
  }
  if (!wiring.drive["open"].empty()) return;
  if (action.control.IsLoneInput() && note::Has(element, note::kScripted)) {
    AddDoubleClick(context, element, wiring);
  } else {
    AddNotedOpener(element, wiring);
  }
}

}  // namespace toolsweep
