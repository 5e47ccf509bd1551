// The words that a person sees, with translation keys resolved.
#pragma once

#include <cstdint>
#include <string>

#include "worker/inventory/elements/markup.h"

namespace toolsweep {

enum class Branches : std::uint8_t {
  kAtRest,  // "Save" for `busy ? "Saving" : "Save"`.
  kAll,     // Both, for deciding what must be withheld.
};

/// The text that an element or expression shows; empty if that is data.
std::string TextOf(Context& context, Node node, const Frame* frame,
                   Branches branches = Branches::kAtRest);

/// The first of these attributes that holds text.
std::string TextOfAttribute(Context& context, const Placed& placed, const NameSet& names);

/// What a control is called: its accessible name, its text, or the tooltip around it.
std::string LabelOfControl(Context& context, const Placed& control,
                           Branches branches = Branches::kAtRest);

/// The label of an input: an attribute, or a label element for it, around it or before it.
std::string LabelOfInput(Context& context, const Placed& input);

/// The heading inside a form, or that of the dialog around an element.
std::string TitleAround(Context& context, Node element);

bool IsDialog(Node element);

}  // namespace toolsweep
