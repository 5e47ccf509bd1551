#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace toolsweep {

/// XXH3: the same on every machine, and no defence against forgery.
std::uint64_t HashOf(std::string_view bytes);

/// The same, as 16 hex digits.
std::string HashHex(std::string_view bytes);
/// Of the pieces as if they were joined.
std::string HashHexOfAll(std::span<const std::string_view> pieces);

/// 16 hex digits that nothing else holds.
std::string RandomName();

}  // namespace toolsweep
