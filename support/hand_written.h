#pragma once

#include <optional>
#include <string_view>

namespace toolsweep {

/// Why nobody edits this file: "generated", "vendored", "bundled" or "minified".
std::optional<std::string_view> WhyNotHandWritten(std::string_view path, std::string_view text);

}  // namespace toolsweep
