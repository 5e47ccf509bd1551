#include "worker/syntax/languages/pages/directive.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/script_text.h"
#include "worker/syntax/lines.h"

namespace toolsweep {

std::size_t EndOfIsland(std::string_view text, std::size_t from, std::string_view closer) {
  const std::size_t at = text.find(closer, from);
  if (at == std::string_view::npos) {
    throw Unparsable(
        fmt::format("no {} closes what starts in line {}", closer, LineNumberAt(text, from)));
  }
  return at + closer.size();
}

std::string_view LeadingWord(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, IsIdentifierByte)};
}

std::vector<std::string> NamesIn(std::string_view list, Tongue tongue) {
  std::vector<std::string> names;
  for (Term& item : ReadTerms(list, tongue).parts) names.push_back(std::move(item.text));
  return names;
}

}  // namespace toolsweep
