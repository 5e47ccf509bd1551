// Dialogs that a handler opens by calling a service, so that no element renders them.
#pragma once

#include <optional>

#include "worker/inventory/effects/effect.h"
#include "worker/inventory/elements/control.h"

namespace toolsweep {

/// The control in a dialog with which a person lets the code that opened it go on.
struct DialogAnswer {
  Control control;
  Trace trace;
};

/// Nothing unless a click on `opener` opens one dialog and changes something only afterwards.
std::optional<DialogAnswer> AnswerAwaitedBy(Context& context, const Control& opener,
                                            const Trace& opening);

/// The element whose click opens the component as a dialog, if there is just one and it changes
/// nothing until the dialog closes.
Node OpenerOfDialog(Context& context, Node component);

}  // namespace toolsweep
