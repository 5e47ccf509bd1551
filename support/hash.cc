#include "support/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace toolsweep {

std::string HashHex(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace toolsweep
