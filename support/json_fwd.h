#pragma once

#include <nlohmann/json_fwd.hpp>

#include "support/json_object.h"

namespace toolsweep {

/// Keeps the order of keys. Looking a key up is linear, so large collections belong in arrays.
using Json = nlohmann::basic_json<JsonObject>;

}  // namespace toolsweep
