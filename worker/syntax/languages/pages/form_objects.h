// The form objects of Django, WTForms and Symfony, which a template places but does not spell out.
#pragma once

#include <optional>
#include <string_view>

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// True for a chain of names that leads through a form, such as "search_form.query".
bool NamesFormObject(std::string_view dotted);

/// The text of `form.title.id_for_label` and the like.
std::optional<Datum> AttributeOfFormField(const Datum& member);

/// Renders `{{ form.title }}`, `{{ form.as_p }}`, and any tag or function that is given a field or
/// a form. False if the call shows something else.
bool RenderFormObject(PageRenderer& renderer, const HelperCall& call);

/// Renders `{% for field in form %}` once for each field. False if `list` is no form.
bool RenderLoopOverForm(PageRenderer& renderer, const HelperCall& call, const Datum& list);

}  // namespace toolsweep
