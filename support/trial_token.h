#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "support/url.h"

namespace toolsweep {

inline constexpr std::string_view kWebMcpTrial = "WebMCP";

/// What an origin-trial token claims. Only the browser has the key to its signature.
struct TrialToken {
  Url origin;
  std::string feature;
  std::time_t expiry = 0;
  bool subdomains = false;

  bool Covers(const Url& page) const;
};

/// Empty if `text` is no token.
std::optional<TrialToken> ParseTrialToken(std::string_view text);

}  // namespace toolsweep
