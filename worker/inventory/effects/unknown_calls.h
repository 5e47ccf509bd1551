// What names tell about code that we cannot see into.
#pragma once

#include <optional>
#include <string_view>

#include "worker/inventory/effects/effect.h"

namespace toolsweep {

/// A method of strings, arrays, dates, events or elements, whose name nothing else is likely to
/// have.
bool IsStandardMethod(std::string_view name);
bool IsPromiseMethod(std::string_view name);
/// Looks up a translation: `t`, `formatMessage`.
bool IsTranslator(std::string_view name);
/// Returns a function that does nothing but call the one it was given: `debounce`, `handleSubmit`.
bool IsWrapper(std::string_view name);
/// `onload` and the like, whose handler continues the work that was started.
bool IsCompletionEvent(std::string_view name);
/// A function's name that says how it is called, not what it does: `mutationFn`, or none.
bool IsPlumbingName(std::string_view name);

/// State that says how things are shown, and is not the app's data: `selectedIds`, `OPEN_MENU`.
bool NamesPresentation(std::string_view name);
/// `setSaving` and `openDeleteDialog` write nothing, whatever follows their first word.
bool StartsLikeShowing(std::string_view name);

/// Nothing for a standard method. `callee_node` is the expression that is called.
std::optional<Effect> EffectOfUnknownCall(const Value& callee, Node callee_node);

}  // namespace toolsweep
