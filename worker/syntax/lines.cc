#include "worker/syntax/lines.h"

#include <algorithm>

namespace toolsweep {

std::vector<std::uint32_t> LineEnds(std::string_view text) {
  std::vector<std::uint32_t> ends;
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    ends.push_back(static_cast<std::uint32_t>(at));
  }
  ends.push_back(static_cast<std::uint32_t>(text.size()));
  return ends;
}

std::size_t LineNumberAt(std::string_view text, std::size_t offset) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

std::optional<std::string> WithLineFeeds(std::string_view text) {
  std::vector<std::size_t> lone_returns;
  for (auto at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (!text.substr(at + 1).starts_with('\n')) lone_returns.push_back(at);
  }
  if (lone_returns.empty() || std::ssize(lone_returns) <= std::ranges::count(text, '\n'))
    return std::nullopt;
  std::string copy(text);
  for (const std::size_t at : lone_returns) copy[at] = '\n';
  return copy;
}

}  // namespace toolsweep
