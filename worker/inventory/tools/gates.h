#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "worker/inventory/action.h"

namespace toolsweep {

struct Gate {
  /// "identity", "payment", "credentials" or "destructive".
  std::string_view name;
  /// A sentence that gives the evidence.
  std::string reason;
};

/// Why an action must be withheld, going by its fields, its effects and its wording.
std::optional<Gate> GateOf(const Action& action);

/// True for sending, publishing and the like, which other people see and nobody can take back.
bool IsConsequential(const Action& action);

}  // namespace toolsweep
