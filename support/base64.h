#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace toolsweep {

std::string EncodeBase64(std::string_view bytes);

/// Empty if `text` is not base64.
std::optional<std::string> DecodeBase64(std::string_view text);

}  // namespace toolsweep
