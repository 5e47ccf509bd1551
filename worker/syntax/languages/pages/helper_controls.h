// What the form helpers of Rails and Laravel have in common.
#pragma once

#include <string_view>

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// Appends the control for a type of input, or for "select" or "textarea".
Piece& AddControl(const HelperCall& call, std::string_view type, Datum name);

/// Gives a select the options in `[a, b]`, `[[label, value]]` or a map, if all of them are known.
void AddOptions(Piece& select, const Datum& choices, bool keys_are_values);

/// Appends words to an element.
void AddWords(Piece& element, Datum words);

/// Sets a form's method as browsers send it, with any but GET and POST in a hidden field.
void SetFormMethod(Piece& form, std::string_view method);

}  // namespace toolsweep
