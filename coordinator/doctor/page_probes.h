#pragma once

#include <ctime>
#include <set>
#include <string>
#include <vector>

#include "coordinator/doctor/checkup.h"
#include "support/url.h"

namespace toolsweep {

inline constexpr const char* kSecureContextRemedy =
    "Serve the app over HTTPS, or set baseUrl to localhost or 127.0.0.1.";

/// What the browser found on an app's first page.
struct PageFacts {
  Url url;  ///< After any redirect.
  int status = 0;
  std::string script_error;
  std::set<std::string> blocked_origins;
  std::set<std::string> failed_requests;  ///< Those that its own servers could not answer.
  bool is_secure = false;
  std::string refusal;  ///< The name of the error with which registering a tool failed.
  std::string permissions_policy;
  std::vector<std::string> tokens;  ///< From the header and the meta tags.
};

/// The page itself, its secure context, its headers and its origin-trial token. `back_end_command`
/// is what may start the app's back end, or empty.
std::vector<Checkup> ProbePage(const PageFacts& facts, const std::string& back_end_command,
                               std::time_t now);

}  // namespace toolsweep
