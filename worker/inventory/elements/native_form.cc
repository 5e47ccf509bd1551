#include "worker/inventory/elements/native_form.h"

#include <algorithm>
#include <string>

#include "support/text.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/markup.h"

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

/// In HTML's spelling or in React's.
Node AttributeInAnyCase(Node element, std::string_view name) {
  const Node attribute = AttributeOf(element, name);
  return attribute ? attribute : AttributeOf(element, AsciiLower(name));
}

bool IsNativeSubmitter(Node node) {
  const std::string_view type = AttributeOf(node, "type").first().text();
  return node.Is(Syntax::kElement) &&
         ((node.text() == "button" && type.empty()) || (IsHost(node) && type == "submit"));
}

Node DefaultButtonOf(Node form) {
  for (Node node : form.subtree()) {
    if (IsNativeSubmitter(node)) return node;
  }
  return {};
}

bool RunsCodeWith(const Trace& trace, std::string_view code) {
  return std::any_of(trace.functions.begin(), trace.functions.end(),
                     [&](Node function) { return Contains(function.source(), code); });
}

/// What the browser sends for a form. The button can send it elsewhere, and its value or a hidden
/// input's can tell the server what to do with it.
Effect Submission(Context& context, Node form, Node button) {
  static const NameSet kCommandNames = "_method _action intent action";
  const Node own_method = AttributeInAnyCase(button, "formMethod");
  const Node own_target = AttributeInAnyCase(button, "formAction");
  std::string_view method = "GET";
  if (AttributeOf(form, "method")) method = ConstantProp(context, {form}, "method");
  if (own_method) method = ConstantProp(context, {button}, own_method.text());
  const Value& target = own_target.first().Is(Syntax::kString)
                            ? PropOf(context, {button}, own_target.text())
                            : PropOf(context, {form}, "action");
  Effect effect = RequestEffect(method, target.IsChain() ? "" : target.text);
  for (Node node : form.subtree()) {
    const Node name = node.Is(Syntax::kElement) ? AttributeOf(node, "name") : Node();
    const bool commands =
        IsNativeSubmitter(node) ? node == button : kCommandNames.Has(name.first().text());
    if (!name || !commands) continue;
    const std::string value(ConstantProp(context, {node}, "value"));
    effect.names.push_back(value);
    if (RequestEffect("GET", value).Is(Effect::Kind::kWrite)) effect.kind = Effect::Kind::kWrite;
  }
  return effect;
}

/// A button besides the default one, which sends a native form with a meaning of its own.
bool SubmitsItsOwnWay(Node button, Node form) {
  return IsNativeSubmitter(button) && button != DefaultButtonOf(form) &&
         (AttributeOf(form, "method") || AttributeOf(form, "action").first().Is(Syntax::kString)) &&
         (AttributeOf(button, "name") || AttributeInAnyCase(button, "formMethod") ||
          AttributeInAnyCase(button, "formAction").first().Is(Syntax::kString));
}

/// htmx states a request in an attribute.
void AddDeclaredRequest(Node element, Trace& trace) {
  static const NameSet kRequests = "hx-get hx-post hx-put hx-patch hx-delete";
  for (Node attribute : element.children()) {
    if (!attribute.Is(Syntax::kAttribute) || !kRequests.Has(attribute.text())) continue;
    trace.effects.push_back(RequestEffect(attribute.text().substr(3), attribute.first().text()));
    trace.effects.back().trail = {element};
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
  AddDeclaredRequest(element, trace);
  if (IsSentByBrowser(context, binding, trace)) {
    trace.effects.push_back(Submission(context, element, DefaultButtonOf(element)));
  } else if (const Node form = FormAround(element);
             SubmitsItsOwnWay(element, form) && !AlwaysPreventsDefault(trace)) {
    trace.effects.push_back(Submission(context, form, element));
  } else {
    return;
  }
  trace.effects.back().trail = {element};
}

}  // namespace toolsweep
