#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/browser/page.h"
#include "worker/verify/pacer.h"
#include "worker/verify/view.h"

namespace toolsweep {

/// A page with the helpers of templates/verify/probe.ts in it. Whenever it waits, the page's
/// timers are hurried along.
class Probe {
 public:
  Probe(Browser& browser, const std::vector<Url>& origins);

  BrowserPage& page() { return page_; }
  Pacer& pacer() { return pacer_; }

  /// Calls a helper that acts on the page, exactly once.
  Json Act(std::string_view helper, const std::vector<Json>& arguments = {});

  /// Calls a helper that only looks. If the page reloads meanwhile, asks the new one.
  Json Ask(std::string_view helper, const std::vector<Json>& arguments = {});

  /// As in BrowserPage, and the page has settled when they return.
  ToolReply InvokeTool(const std::string& name, const Json& input) {
    return AwaitReply(page_.StartTool(name, input));
  }
  ToolReply AwaitReply(const std::string& id);

  void Settle() { pacer_.Settle(); }

  /// Navigates, and waits until the app has drawn something and settled. Throws a Blocker if
  /// WebMCP cannot work there.
  void Load(const std::string& url);

  View Look();

  /// View::stored alone.
  std::string Stored() { return Ask("storedText", {pacer_.uses_database()}); }

 private:
  DevTools& devtools_;
  BrowserPage page_;
  Pacer pacer_;
};

}  // namespace toolsweep
