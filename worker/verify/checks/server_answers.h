#pragma once

#include <map>
#include <string>
#include <vector>

#include "worker/browser/page.h"

namespace toolsweep {

/// What the server last answered to each of a page's reads: its state, as far as that page knows
/// it.
class ServerAnswers {
 public:
  ServerAnswers() = default;
  /// The page must still be the one that sent `requests`.
  ServerAnswers(BrowserPage& page, const std::vector<Request>& requests);

  /// Whether each answer that `changed` has and this does not, of which there must be one, is back
  /// in `now` to what it is here, byte for byte.
  bool AreRestored(const ServerAnswers& changed, const ServerAnswers& now) const;

 private:
  std::map<std::string, std::string> bodies_;  ///< Empty where it is not known.
};

}  // namespace toolsweep
