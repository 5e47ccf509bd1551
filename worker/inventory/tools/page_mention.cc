#include "worker/inventory/tools/page_mention.h"

#include <fmt/format.h>

#include "support/json.h"
#include "support/text.h"
#include "worker/inventory/words.h"

namespace toolsweep {

std::string MentionOfPage(const Json& routes) {
  constexpr std::size_t kMaxPagesOfFile = 4;
  constexpr std::size_t kMaxMentionedParts = 3;
  if (!routes.is_array() || routes.empty() || routes.size() > kMaxPagesOfFile) return {};
  const std::string path = StringAt(routes.front(), "path");
  std::vector<std::string> parts;
  for (const std::string_view segment : Split(path, '/')) {
    std::string part = Join(SplitWords(segment.substr(0, segment.find_first_of(":."))), " ");
    if (!part.empty() && part != "index") parts.push_back(std::move(part));
    if (parts.size() > kMaxMentionedParts) parts.erase(parts.begin());
  }
  return parts.empty() ? "" : fmt::format(" Page: {}.", Join(parts, " / "));
}

}  // namespace toolsweep
