#include "worker/inventory/elements/native_form.h"

#include <string>
#include <utility>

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
  const Placed form{binding.node};
  if (binding.event != "onSubmit") return;
  const bool is_query = IsRouterQuery(context, form);
  const bool is_routers =
      is_query || (!IsHost(form.element) && Contains(form.element.text(), "Form") &&
                   AttributeOf(form.element, "method"));
  if ((form.element.text() != "form" && !is_routers)) return;
  const std::string method = AsciiLower(ConstantProp(context, form, "method"));
  const bool has_target =
      is_query || AttributeOf(form.element, "method") || AttributeOf(form.element, "action");
  const bool takes_over =
      AlwaysPreventsDefault(trace) || trace.Calls("handleSubmit") ||
      (trace.IsSignificant() && (method != "post" || trace.Find(Effect::Kind::kWrite) != nullptr));
  if (takes_over || method == "dialog" ||
      (!has_target && (!binding.handlers.empty() || !form.element.file().is_html()))) {
    return;
  }
  const Value& target = PropOf(context, form, "action");
  Effect effect = RequestEffect(AttributeOf(form.element, "method") ? method : "GET",
                                target.IsChain() ? "" : target.text);
  for (Node node : form.element.subtree()) {
    // Buttons and hidden inputs can send the form elsewhere, or tell the server what to do with it.
    if (node.Is(Syntax::kAttribute) && AsciiLower(node.text()) == "formmethod")
      effect.kind = Effect::Kind::kWrite;
    static const NameSet kCommandNames = "_method _action intent action";
    if (node.Is(Syntax::kElement) && kCommandNames.Has(AttributeOf(node, "name").first().text())) {
      effect.names.emplace_back(ConstantProp(context, {node}, "value"));
    }
  }
  effect.trail = {form.element};
  trace.effects.push_back(std::move(effect));
}

}  // namespace toolsweep
