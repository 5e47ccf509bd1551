#include "support/hash.h"

#include <fmt/format.h>
// Most of what is hashed is a short name, for which a call costs as much as the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <random>

namespace toolsweep {

std::uint64_t HashOf(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string HashHex(std::string_view bytes) { return fmt::format("{:016x}", HashOf(bytes)); }

std::string HashHexOfAll(std::span<const std::string_view> pieces) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  for (const std::string_view piece : pieces)
    XXH3_64bits_update(&state, piece.data(), piece.size());
  return fmt::format("{:016x}", XXH3_64bits_digest(&state));
}

std::string RandomName() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace toolsweep
