#include "support/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace toolsweep {

std::uint64_t HashOf(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string HashHex(std::string_view bytes) { return fmt::format("{:016x}", HashOf(bytes)); }

}  // namespace toolsweep
