#include "worker/plan/insertion.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {

std::string_view LineEndOf(std::string_view text) { return Contains(text, "\r\n") ? "\r\n" : "\n"; }

std::string_view IndentAt(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(text.substr(0, offset).rfind('\n') + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string InLayoutAt(std::string_view text, std::size_t offset, std::string_view item,
                       std::string_view inline_separator) {
  const std::size_t next = std::min(text.find_first_not_of(" \t\r\n", offset), text.size());
  if (!Contains(text.substr(offset, next - offset), "\n")) {
    return fmt::format("{}{}", inline_separator, item);
  }
  // After the last attribute, the next line holds only the end of the tag.
  const bool is_last = next < text.size() && (text[next] == '>' || text[next] == '/');
  return fmt::format("{}{}{}", LineEndOf(text), IndentAt(text, is_last ? offset : next), item);
}

}  // namespace toolsweep
