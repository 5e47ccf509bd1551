#include "worker/syntax/languages/pages/laravel_helpers.h"

#include <set>

#include "worker/syntax/languages/pages/helper_controls.h"

namespace toolsweep {
namespace {

/// `Form::open(['route' => 'a.b', 'method' => 'put'])` or `html()->form('PUT', $url)->open()`.
void AddBuiltForm(PageRenderer& renderer, const HelperCall& call) {
  const Term& term = call.term();
  const Term& fluent = term.Link("form");
  const Term& options = term.At(term.text == "model" ? 1 : 0);
  const Term& route =
      options.Named("route").At(0) ? options.Named("route").At(0) : options.Named("route");
  const Term by_name{Term::Kind::kCall, "route", {Term(), route}};
  Piece& form = call.Add("form");
  form.Set("action", renderer.Evaluate(fluent  ? fluent.At(1)
                                       : route ? by_name
                                               : options.Named("url"),
                                       call.scope));
  SetFormMethod(form, (fluent ? fluent.At(0) : options.Named("method")).literal());
  renderer.RenderNodes(*call.content, call.scope, form.children);
}

bool AddBuiltControl(PageRenderer& renderer, const HelperCall& call, const Term& term) {
  static const std::set<std::string_view> kTypes = {"text",     "email", "password", "number",
                                                    "date",     "url",   "hidden",   "file",
                                                    "checkbox", "radio", "select",   "textarea"};
  const Datum first = renderer.Evaluate(term.At(0), call.scope);
  if (term.text == "submit" || term.text == "button") {
    Piece& button = call.Add("button");
    button.Set("type", term.text);
    AddWords(button, first);
    SetOptions(button, renderer.Evaluate(term.At(1), call.scope));
    return true;
  }
  if (!kTypes.contains(term.text) || !term.At(0)) return false;
  Piece& control = AddControl(call, term.text, first);
  const Datum second = renderer.Evaluate(term.At(1), call.scope);
  if (term.text == "select") AddOptions(control, second, true);
  if (term.text == "hidden" || term.text == "radio") control.Set("value", second);
  if (term.At(2)) SetOptions(control, renderer.Evaluate(term.arguments().back(), call.scope));
  return true;
}

}  // namespace

bool RenderLaravelHelper(PageRenderer& renderer, const HelperCall& call) {
  const Term& term = call.term();
  if ((term.text == "method" || term.text == "method_field") && !term.receiver()) {
    AddControl(call, "hidden", TextDatum("_method"))
        .Set("value", renderer.Evaluate(term.At(0), call.scope));
    return true;
  }
  if (term.text == "vite") {
    for (const std::string& entry : term.At(0).Literals()) call.Add("script").Set("src", entry);
    return true;
  }
  if (call.content != nullptr) {
    AddBuiltForm(renderer, call);
    return true;
  }
  const Term* made = &term;
  while (made->receiver().receiver() && made->receiver().text != "html") made = &made->receiver();
  const bool is_built = made->receiver().text == "Form" || made->receiver().text == "html";
  return is_built && AddBuiltControl(renderer, call, *made);
}

}  // namespace toolsweep
