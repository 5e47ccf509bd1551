#pragma once

#include <string_view>

namespace toolsweep {

/// True if `word` is one of the space-separated `words`.
bool IsAmong(std::string_view word, std::string_view words);

}  // namespace toolsweep
