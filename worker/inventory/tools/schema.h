#pragma once

#include <string>
#include <vector>

#include "support/json.h"
#include "worker/inventory/elements/field.h"

namespace toolsweep {

struct ToolInput {
  Json schema;
  /// Passes the schema and, unless `unsolved` names a field, the app's own rules that we know.
  Json valid;
  /// Fails the schema.
  Json invalid;
  /// Fields whose pattern none of our sample values matches.
  std::vector<std::string> unsolved;
};

/// A tool on a row takes the row's `key` besides its fields.
ToolInput InputOfTool(const std::vector<Field>& fields, bool is_row);

}  // namespace toolsweep
