#include "support/search_address.h"

#include <re2/re2.h>

namespace toolsweep {

bool IsSearchAddress(std::string_view url) {
  static const RE2 kAsking(R"((?:/_?(?:search|autocomplete|lookup)|\w\.(?:search|list|info))/?$)");
  static const RE2 kKept(R"((?i)setting|config|pref|admin|saved|histor)");
  const std::string_view path = url.substr(0, url.find_first_of("?#"));
  return RE2::PartialMatch(path, kAsking) && !RE2::PartialMatch(path, kKept);
}

}  // namespace toolsweep
