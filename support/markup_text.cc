#include "support/markup_text.h"

#include "support/text.h"

namespace toolsweep {

std::string EscapeMarkup(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char byte : Printable(text)) {
    const std::size_t special = kSpecial.find(byte);
    escaped += special == std::string_view::npos ? std::string_view(&byte, 1) : kEntities[special];
  }
  return escaped;
}

}  // namespace toolsweep
