#include "worker/plan/insertion.h"

#include "support/text.h"

namespace toolsweep {

std::string_view LineEndOf(std::string_view text) { return Contains(text, "\r\n") ? "\r\n" : "\n"; }

std::string_view IndentAt(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(text.substr(0, offset).rfind('\n') + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace toolsweep
