#pragma once

#include <optional>
#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

struct Flaw {
  std::string pointer;  ///< A JSON pointer to the value at fault.
  std::string cause;
};

/// Checks only what the phases rely on, since manifests in the wild bend the rest of the schema.
std::optional<Flaw> FindManifestFlaw(const Json& document);

}  // namespace toolsweep
