#pragma once

#include <string>

#include "support/json_fwd.h"

namespace toolsweep {

/// The schema allows keys that it does not know. Refusing them shows that it knows all of ours.
enum class UnknownKeys { kAllowed, kRefused };

/// What python3-jsonschema says against the manifest. Empty if it is valid.
std::string SchemaComplaints(const Json& manifest, UnknownKeys unknown_keys);

}  // namespace toolsweep
