#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "worker/verify/app_settings.h"
#include "worker/verify/login.h"
#include "worker/verify/probe.h"

namespace toolsweep {

/// How long after its page has settled a tool that must be there may still appear.
inline constexpr Millis kPatienceIfRequired{2500};

/// One role's tab on one app. It signs in on first use, and again when the login has expired.
class Session {
 public:
  Session(Browser& browser, Host& host, AppSettings app);

  Browser& browser() { return browser_; }
  Host& host() { return host_; }
  SignIn& sign_in() { return sign_in_; }
  Probe& probe() { return probe_; }
  BrowserPage& page() { return probe_.page(); }
  const AppSettings& app() const { return app_; }

  /// Loads the page afresh. Throws a Blocker if the role cannot sign in.
  void Open(const std::string& url);

  /// Whether this is the page, and nothing has acted on it. It then needs no Open, and loading
  /// pages is most of the cost of verification.
  bool Shows(const std::string& url) const { return url == clean_url_; }
  void MarkDirty();
  void MarkClean(const std::string& url) { clean_url_ = url; }

  /// Sets what Open does last, in place of what was set before. It may be empty.
  void AfterEachLoad(std::function<void()> step) { after_load_ = std::move(step); }

  /// Whether the tool is registered, or becomes so within `patience` of the last load or act.
  bool AwaitTool(const std::string& name, Millis patience);

  std::vector<Request> RequestsSinceLoad() { return page().network().Since(requests_before_load_); }

  /// Ends the page, so that it does nothing between jobs. The login stays.
  void Park();

 private:
  void Load(const std::string& url);

  Browser& browser_;
  Host& host_;
  AppSettings app_;
  Probe probe_;
  SignIn sign_in_{probe_, app_, host_};
  std::string clean_url_;
  std::chrono::steady_clock::time_point settled_at_;
  std::size_t requests_before_load_ = 0;
  std::function<void()> after_load_;
};

}  // namespace toolsweep
