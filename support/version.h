#pragma once

namespace toolsweep {

inline constexpr const char* kVersion = "0.1.0";

}  // namespace toolsweep
