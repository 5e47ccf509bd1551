#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/process.h"
#include "worker/browser/devtools.h"
#include "worker/browser/network_log.h"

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
  explicit Browser(bool headed);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  DevTools& devtools() { return *devtools_; }
  const std::string& version() const { return version_; }
  const fs::path& profile() const { return folder_.path(); }

  /// While one exists, no write request leaves the browser, be it from a page or a worker.
  class WriteBlock {
   public:
    /// `lets_pass` names exceptions. It must not call the browser.
    explicit WriteBlock(Browser& browser, std::function<bool(const Request&)> lets_pass = {})
        : browser_(browser), lets_pass_(std::move(lets_pass)) { browser_.block_ = this; }
    WriteBlock(const WriteBlock&) = delete;
    WriteBlock& operator=(const WriteBlock&) = delete;
    ~WriteBlock() { browser_.block_ = nullptr; }

    const std::vector<Request>& stopped() const { return stopped_; }

   private:
    friend class Browser;
    Browser& browser_;
    std::function<bool(const Request&)> lets_pass_;
    std::vector<Request> stopped_;
  };

 private:
  void Launch(bool headed);
  void OnRequestPaused(const Json& params);

  TempDir folder_;
  std::optional<Child> process_;
  std::optional<DevTools> devtools_;
  std::string version_;
  WriteBlock* block_ = nullptr;
};

}  // namespace toolsweep
