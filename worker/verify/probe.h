#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/browser/page.h"
#include "worker/verify/view.h"

namespace toolsweep {

/// A page with the helpers of templates/verify/probe.ts in it.
class Probe {
 public:
  Probe(Browser& browser, const std::vector<Url>& origins);

  BrowserPage& page() { return page_; }

  /// Calls a helper that acts on the page, exactly once.
  Json Act(std::string_view helper, const std::vector<Json>& arguments = {});

  /// Calls a helper that only looks. If the page reloads meanwhile, asks the new one.
  Json Ask(std::string_view helper, const std::vector<Json>& arguments = {});

  /// Waits until the page has loaded, its requests have ended and it stands still. A page that
  /// polls or animates for ever is taken as it is after a few rounds.
  void Settle();

  /// Navigates, and waits until the app has drawn something and settled. Throws a Blocker if
  /// WebMCP cannot work there.
  void Load(const std::string& url);

  View Look();

 private:
  BrowserPage page_;
};

}  // namespace toolsweep
