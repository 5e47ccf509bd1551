// The buttons that submit a form. One form may do different things by button.
#pragma once

#include <string_view>
#include <vector>

#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/markup.h"

namespace toolsweep {

bool IsNativeSubmitter(Node node);

/// In HTML's spelling or in React's.
Node AttributeInAnyCase(Node element, std::string_view name);

/// The form that a button lies in or names.
Node FormOfSubmitter(Node button);

/// The button that does what the form is for. Absent if there is none.
Node MainSubmitterOf(Node form);

/// True if all of a form's buttons have a purpose of their own, as those in the rows of a table do.
bool IsOnlySentByItsButtons(Node form);

/// A button besides the main one, which sends a form with a meaning of its own.
bool SubmitsItsOwnWay(Node button);

/// It is there once for each row of a list inside the form.
bool RepeatsInForm(Node button, Node form);

/// By an attribute, or by one of the classes that style sheets hide.
bool IsHiddenByMarkup(Node element);

/// Of the buttons that SubmitButtonsOf gives, one that is declared to submit, as opposed to one
/// that only may.
bool SaysItSubmits(Node button);

/// The buttons that submit a form, inside it or tied to it by its id.
std::vector<Placed> SubmitButtonsOf(Context& context, const Control& control);

}  // namespace toolsweep
