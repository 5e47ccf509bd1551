#include "worker/inventory/elements/native_form.h"

#include <algorithm>
#include <string>

#include "support/text.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/declared_requests.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/elements/page_actions.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/inventory/elements/ui_text.h"

namespace toolsweep {
namespace {

/// A router's <Form> without a method puts its inputs into the URL. Without inputs it is a link.
bool IsRouterQuery(Context& context, const Placed& form) {
  static const NameSet kRouters = "react-router react-router-dom @remix-run/react";
  if (AttributeOf(form.element, "method") || !kRouters.Has(PackageOf(context, form))) return false;
  for (Node node : form.element.subtree()) {
    if (node.Is(Syntax::kElement) && IsInputElement(node)) return true;
  }
  return false;
}

bool RunsCodeWith(const Trace& trace, std::string_view code) {
  return std::any_of(trace.functions.begin(), trace.functions.end(),
                     [&](Node function) { return Contains(function.source(), code); });
}

/// What a form's button and its hidden or choosing fields tell the server to do.
void AddCommandsOfForm(Context& context, Node form, Node button, Effect& effect) {
  static const NameSet kCommandNames = "_method intent action *_action *-action operation command";
  const auto add = [&](std::string_view command) {
    if (command.empty()) return;
    effect.names.emplace_back(command);
    if (RequestEffect("GET", command).Is(Effect::Kind::kWrite)) effect.kind = Effect::Kind::kWrite;
  };
  const std::string_view own_name = ConstantProp(context, {button}, "name");
  if (!own_name.empty()) add(ConstantProp(context, {button}, "value"));
  if (!kCommandNames.Has(own_name) && !effect.Is(Effect::Kind::kRead)) add(own_name);
  for (Node node : form.subtree()) {
    const std::string_view name = AttributeOf(node, "name").first().text();
    if (!kCommandNames.Has(name) || IsNativeSubmitter(node) || RepeatsInForm(button, form))
      continue;
    const std::string_view value = ConstantProp(context, {node}, "value");
    if (name == "_method" && !value.empty()) {
      effect.method = RequestEffect(value, "").method;
    } else {
      add(value);
    }
    for (Node option : effect.Is(Effect::Kind::kWrite) ? node.subtree() : Node().subtree()) {
      if (option.text() == "option") add(AttributeOf(option, "value").first().text());
    }
  }
}

/// The page on which things are added often has a search of its own, sent to the page's address.
bool SearchesOnPageForAdding(Node form, const Effect& request) {
  static const NameSet kQueries = "q query search";
  const Words path = SplitWords(request.path);
  std::string rest;
  for (const std::string& word : path) rest += word == "add" ? "/" : "/" + word;
  if (request.method != "GET" || !RequestEffect("GET", rest).Is(Effect::Kind::kRead)) return false;
  bool asks = false;
  for (Node node : form.subtree()) {
    const Node name = node == form ? Node() : AttributeOf(node, "name");
    if (name && !HasWord(name.first().text(), kQueries)) return false;
    asks = asks || name;
  }
  return asks;
}

/// A page's form that says nothing of how it is sent either asks for a list or is meant for a
/// script that we have not found. One that has nothing to fill in is a link.
void WeighFormOfPage(Context& context, Node form, Effect& request) {
  static const NameSet kAsking = "search q query filter filters sort order page find go lookup";
  static const NameSet kHints = "type name id role class placeholder aria-label value";
  bool has_field = false;
  bool asks = false;
  for (Node node : form.subtree()) {
    const bool is_named = node != form && AttributeOf(node, "name");
    has_field = has_field || (node.Is(Syntax::kElement) &&
                              (is_named || (IsInputElement(node) && !IsNativeSubmitter(node))));
    asks = asks ||
           (node.Is(Syntax::kAttribute) && kHints.Has(node.text()) &&
            HasWord(node.first().text(), kAsking)) ||
           (IsNativeSubmitter(node) && HasWord(TextOf(context, node, nullptr), kAsking));
  }
  // Only a write needs a token against forgery.
  const bool is_for_script = !AttributeOf(form, "action") || Contains(form.source(), "csrf");
  if (!asks && !AttributeOf(form, "method") && is_for_script) {
    request = {.name = std::string(kUnfoundScript)};
  } else if (!has_field && !HasWord(request.path, "export download")) {
    request.kind = Effect::Kind::kNavigation;
  }
}

bool IsSentByBrowser(Context& context, const Binding& binding, const Trace& trace) {
  const Node form = binding.node;
  if (binding.event != "onSubmit") return false;
  const bool is_query = IsRouterQuery(context, {form});
  const bool is_routers =
      is_query || (!IsHost(form) && Contains(form.text(), "Form") && AttributeOf(form, "method"));
  if (form.text() != "form" && !is_routers) return false;
  const std::string method = AsciiLower(ConstantProp(context, {form}, "method"));
  const bool has_address = AttributeOf(form, "action").first().Is(Syntax::kString);
  // A script may send the form to the form's own address.
  if (has_address && (RunsCodeWith(trace, ".action") || RunsCodeWith(trace, "'action'") ||
                      RunsCodeWith(trace, "\"action\"")))
    return true;
  if (method == "dialog" || AlwaysPreventsDefault(trace) || trace.Calls("handleSubmit"))
    return false;
  // A script that does something else, and never stops the browser, adds to its request.
  if (has_address && !RunsCodeWith(trace, "preventDefault")) return true;
  if (trace.IsSignificant() && (method != "post" || trace.Find(Effect::Kind::kWrite) != nullptr))
    return false;
  return is_query || AttributeOf(form, "method") || AttributeOf(form, "action") ||
         (binding.handlers.empty() && form.file().is_html());
}

}  // namespace

Effect SubmissionOf(Context& context, Node form, Node button) {
  const Node own_method = AttributeInAnyCase(button, "formMethod");
  const Node own_target = AttributeInAnyCase(button, "formAction");
  std::string_view method = "GET";
  if (AttributeOf(form, "method")) method = ConstantProp(context, {form}, "method");
  if (own_method) method = ConstantProp(context, {button}, own_method.text());
  const bool goes_elsewhere =
      own_target.first().Is(Syntax::kString) || (own_target && form.file().is_html());
  const Value& target = goes_elsewhere ? PropOf(context, {button}, own_target.text())
                                       : PropOf(context, {form}, "action");
  Effect effect = RequestEffect(method, target.IsChain() ? "" : target.text);
  if (button && !Contains(target.text, "?") &&
      HasWord(TextOf(context, button, nullptr), "search find") &&
      SearchesOnPageForAdding(form, effect))
    effect.kind = Effect::Kind::kRead;
  AddCommandsOfForm(context, form, button, effect);
  AddHandlerNames(goes_elsewhere ? button : form, effect);
  return effect;
}

bool AlwaysPreventsDefault(const Trace& trace) {
  for (Node function : trace.functions) {
    const Node body = function.last();
    for (Node statement : body.Is(Syntax::kBlock) ? body.children() : function.children()) {
      const bool returns_false = statement.Is(Syntax::kReturn) &&
                                 statement.first().text() == "false" &&
                                 function == trace.functions.front();
      if (returns_false || statement.first().text() == "preventDefault") return true;
    }
  }
  return false;
}

void AddNativeSubmission(Context& context, const Binding& binding, Trace& trace) {
  const Node element = binding.node;
  if (element.file().is_html()) WeighActionOfPage(context, binding, trace);
  if (AddDeclaredRequest(context, element, trace)) return;
  if (IsSentByBrowser(context, binding, trace) && !IsOnlySentByItsButtons(element)) {
    Effect request = SubmissionOf(context, element, MainSubmitterOf(element));
    if (request.Is(Effect::Kind::kRead) && element.file().is_html())
      WeighFormOfPage(context, element, request);
    trace.effects.push_back(std::move(request));
  } else if (SubmitsItsOwnWay(element) && !AlwaysPreventsDefault(trace)) {
    trace.effects.push_back(SubmissionOf(context, FormOfSubmitter(element), element));
  } else {
    return;
  }
  trace.effects.back().trail = {element};
}

}  // namespace toolsweep
