#pragma once

#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// Reads `rules` that are a list, as async-validator and Vuetify take them, or a string such as
/// vee-validate's "required|max:40".
void ApplyRuleList(Evaluator& evaluator, const Value& rules, Field& field);

}  // namespace toolsweep
