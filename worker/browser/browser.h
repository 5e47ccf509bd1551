#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/files.h"
#include "support/process.h"
#include "worker/browser/devtools.h"
#include "worker/browser/request.h"

namespace toolsweep {

/// All traffic goes to this proxy unless a page's origins exempt it. Its name never resolves, so
/// such a request fails without opening a socket.
inline constexpr std::string_view kNowhereProxy = "http://nowhere.invalid";

/// At this path of any origin the browser shows an empty page and asks no server. It gives access
/// to an origin's storage without running the app.
inline constexpr std::string_view kEmptyPagePath = "/.toolsweep-empty-page";

/// TOOLSWEEP_BROWSER, else a Chromium on PATH: the headless shell if it will do, as it starts
/// pages several times faster. Throws if there is none.
fs::path FindBrowser(bool headed);

/// A Chromium with WebMCP and a temporary profile. Both end with this object, or with our process.
class Browser {
 public:
  /// With a `proxy`, pages send everything through it, and it decides which origins they reach.
  explicit Browser(bool headed, std::string proxy = "");
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  DevTools& devtools() { return *devtools_; }
  const std::string& version() const { return version_; }
  const std::string& proxy() const { return proxy_; }
  const fs::path& profile() const { return folder_.path(); }

  /// While one exists, no write leaves the browser, be it from a page or a worker. Of several, the
  /// newest decides, and they must end in the reverse order.
  class WriteBlock {
   public:
    using Rule = std::function<bool(const Request&)>;

    /// `stops` says what counts as a write. With a `status`, the browser answers in the server's
    /// place instead of failing the request.
    explicit WriteBlock(Browser& browser, Rule stops = &Request::IsWrite, int status = 0)
        : browser_(browser),
          outer_(std::exchange(browser.block_, this)),
          stops_(std::move(stops)),
          status_(status) {}
    WriteBlock(const WriteBlock&) = delete;
    WriteBlock& operator=(const WriteBlock&) = delete;
    ~WriteBlock() { browser_.block_ = outer_; }

    const std::vector<Request>& stopped() const { return stopped_; }

   private:
    friend class Browser;
    Browser& browser_;
    WriteBlock* outer_;
    Rule stops_;
    int status_;
    std::vector<Request> stopped_;
  };

  bool WouldStop(const Request& request) const {
    return block_ != nullptr && block_->stops_(request);
  }

  /// Notes that `request` is stopped or sent, and says whether it may go.
  bool Admit(Request request);

  /// The requests for data that have really gone out, also those of workers and service workers.
  std::vector<Request>& sent() { return sent_; }

 private:
  void Launch(bool headed);
  void OnRequestPaused(const Json& params);

  std::string proxy_;
  TempDir folder_;
  std::optional<Child> process_;
  std::optional<DevTools> devtools_;
  std::string version_;
  WriteBlock* block_ = nullptr;
  std::vector<Request> sent_;
};

}  // namespace toolsweep
