#pragma once

#include <cstddef>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

/// Whether a write by one app could show in the other. It could unless their settings rule it out:
/// a development server may forward to any API, and two servers may use one database.
bool MayShareBackEnd(const Json& app, const Json& other);

/// Groups of at most `most` apps that can run and be written to side by side, in the given order.
std::vector<std::vector<const Json*>> IndependentGroups(const std::vector<const Json*>& apps,
                                                        std::size_t most);

}  // namespace toolsweep
