#pragma once

#include <string>
#include <string_view>

namespace toolsweep {

/// An expression whose value is the exports of the embedded module `entry`, such as
/// "verify/probe.js". An isolated world cannot load modules, so they are joined here. Only named
/// imports and exports are understood.
std::string LinkTemplates(std::string_view entry);

}  // namespace toolsweep
