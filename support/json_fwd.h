#pragma once

#include <nlohmann/json_fwd.hpp>

namespace toolsweep {

/// Keeps the order of keys. Looking a key up is linear, so large collections belong in arrays.
using Json = nlohmann::ordered_json;

}  // namespace toolsweep
