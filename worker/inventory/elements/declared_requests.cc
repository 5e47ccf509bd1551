#include "worker/inventory/elements/declared_requests.h"

#include <re2/re2.h>

#include "support/text.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

Node HtmxAttributeOf(Node element) {
  static const NameSet kRequests = "hx-get hx-post hx-put hx-patch hx-delete";
  for (Node attribute : element.children()) {
    if (attribute.Is(Syntax::kAttribute) && kRequests.Has(attribute.text())) return attribute;
  }
  return {};
}

/// Most of what `hx-get` loads is a dialog, a tab or another page.
bool LoadsOtherData(Context& context, Node element, std::string_view address) {
  static const NameSet kSelecting =
      "search filter sort order page more next previous export download refresh";
  return element.text() == "form" || IsInputElement(element) || HasWord(address, kSelecting) ||
         HasWord(LabelOfControl(context, {element}), kSelecting);
}

}  // namespace

std::string_view EventOfDeclaredRequest(Node element) {
  static const RE2 kByPerson("click|submit|change|input|key|search|blur");
  if (!HtmxAttributeOf(element) && !note::Has(element, note::kRequest) &&
      !note::Has(element, note::kReading))
    return {};
  const std::string_view trigger = note::Of(element, "hx-trigger");
  if (!trigger.empty() && !RE2::PartialMatch(trigger, kByPerson)) return {};
  if (element.text() == "form") return "onSubmit";
  static const NameSet kClicked = "submit button checkbox";
  return IsInputElement(element) && !kClicked.Has(note::Of(element, "type")) ? "onChange"
                                                                             : "onClick";
}

void AddHandlerNames(Node element, Effect& request) {
  for (const std::string_view name : Split(note::Of(element, note::kHandler), ' '))
    request.names.emplace_back(name);
}

bool AddDeclaredRequest(Context& context, Node element, Trace& trace) {
  if (EventOfDeclaredRequest(element).empty()) return false;
  Effect request;
  if (const Node htmx = HtmxAttributeOf(element)) {
    const Value& address = context.evaluator().Evaluate(htmx.first());
    request = RequestEffect(htmx.text().substr(3), address.IsChain() ? "" : address.text);
    if (request.Is(Effect::Kind::kRead) && !LoadsOtherData(context, element, address.text)) {
      request = {.kind = Effect::Kind::kNavigation};
    }
  } else if (const std::string_view stated = note::Of(element, note::kRequest); !stated.empty()) {
    request =
        RequestEffect(stated.substr(0, stated.find(' ')), stated.substr(stated.find(' ') + 1));
    request.kind = Effect::Kind::kWrite;
  } else {
    request = RequestEffect("GET", note::Of(element, note::kReading));
  }
  AddHandlerNames(element, request);
  request.trail = {element};
  trace.effects.push_back(std::move(request));
  return true;
}

std::string WarningsOf(Context& context, Node element) {
  static const NameSet kQuestions =
      "data-confirm data-turbo-confirm data-confirm-question hx-confirm wire:confirm";
  static const RE2 kDestroys(
      R"((?i)will (?:also )?be (?:permanently )?(?:deleted|removed|lost)|permanently (?:delete|remove))");
  constexpr int kMaxFieldsOfOnePurpose = 4;
  std::string warnings = TextOfAttribute(context, {element}, kQuestions);
  int fields = 0;
  bool destroys = false;
  for (Node node : element.text() == "form" && element.file().is_html() ? element.subtree()
                                                                        : Node().subtree()) {
    if (node.Is(Syntax::kElement) && IsInputElement(node) && note::Of(node, "type") != "hidden")
      ++fields;
    destroys = destroys || (node.Is(Syntax::kText) && RE2::PartialMatch(node.text(), kDestroys));
  }
  // In a long form, such words are about one setting.
  if (destroys && fields <= kMaxFieldsOfOnePurpose) warnings += " delete, as its text warns";
  return std::string(Trim(warnings));
}

}  // namespace toolsweep
