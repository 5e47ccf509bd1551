#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/json.h"
#include "support/url.h"
#include "worker/browser/request.h"

namespace toolsweep {

/// What a verification job says about the app and the role.
struct AppSettings {
  std::string base_url;      ///< Without a final "/".
  std::vector<Url> origins;  ///< All that the browser may reach.
  std::map<std::string, std::string> route_params;
  std::vector<std::string> read_requests;  ///< Such as "POST /api/query", which only reads.
  bool has_reset_command = false;
  std::string role;  ///< Empty for a visitor who is not signed in.

  /// Throws a Blocker if an address is missing or malformed.
  static AppSettings From(const Json& spec);

  /// Unless the app declares that it only reads.
  bool IsWrite(const Request& request) const;

  /// `place` is a path below the base URL, or a whole address.
  std::string UrlOf(const std::string& place) const;

  /// The reverse, without a query. Empty for an address outside the app.
  std::string PlaceIn(const std::string& url) const;
};

}  // namespace toolsweep
