#pragma once

#include <vector>

#include "support/json_fwd.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/insertion.h"

namespace toolsweep {

/// The attributes that make the browser offer a declarative tool's form, each after a space. Throws
/// an Error if `found`, the same action as the code has it now, is no native form.
std::vector<Insertion> PlanFormAttributes(Project& project, const Json& tool,
                                          const Discovery& found);

/// Text that stays text between double quotes in HTML, in JSX and in every template language.
std::string AttributeText(std::string_view text);

}  // namespace toolsweep
